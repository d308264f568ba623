class Flow extends Base;

function int Branches(byte B, bool bOne, bool bOther)
{
    if (bOne && bOther)
        return 1;
    else if (bOne)
        goto Done;
    else
        assert(bOther);
    bOne ? Count() : Hurt();
    switch (B)
    {
    case 1:
    case 2:
        Count();
        break;
    case 300:
        return 2;
    default:
        Hurt();
    }
Done:
    return bOne ? 3 : B;
}

function Loops()
{
    local int I;
    local float At;
    local Pair Point;
    local Base Other;
    local byte Copy[ArrayCount(Stock)];

    for (I = 0; I < ArrayCount(Copy); ++I)
        Copy[I] = Stock[I];
    while (I < SLOTS)
        continue;
    do { ++I; } until (I < 0);
    foreach Points(Point, At)
        break;
    foreach Next().Points(Point)
        Count();
    foreach Each(class'Base', Other)
        Other.Hurt();
}

function Base Next();

state Busy extends Idle
{
Begin:
    Wait(0.5);
    goto 'Again';
Other:
    stop;
}
