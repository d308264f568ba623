class Conversions extends Base;

function Implied(byte B, int I, ESide Side)
{
    local float F;
    local Object Any;
    local Pair Flat;
    local Triple Deep;

    F = 1;
    F = F * I;
    I = B;
    B = Side;
    Any = self;
    Any = None;
    Flat = Deep;
    Deep = Flat;
    Hurt(2.5);
    Implied(B, I, Side);
    Print(Side $ None $ Any $ TITLE);
}

function Written(int I, Object Any)
{
    Print(string(float(I) + float(1)));
    Implied(byte(I), int("7"), ESide(1));
    Partner = Base(Any);
    Print(string(class<Base>(Any)));
}

function Print(string Text);
