class Code extends Object;

`define Positive(X) (`X > 0)

static final operator(16) float dot (vector A, vector B);

function Statements()
{
    local int I, Few[2];
    const STEP = 2;

    if (`Positive(I)) I = 0; else if (I < 0) { ; } else return;
    for (I = 0; I < 3; I += STEP) continue;
    while (true) break;
    do { I--; } until (I == 0);
    foreach Owner.Items(Item, I) assert(Item != None);
    switch (I)
    {
        case 1:
        default:
            return 2;
    }
}

function Expressions()
{
    A = -B + C * (D dot E) $ "text";
    A.B[I + 1].C(1,, pair(2, 3));
    A = bReady ? class'Engine.Actor'.static.Make() : class<Pawn>(Kind);
    A = new(self, "Name") class'Thing' (Template);
    Super(Actor).Tick(!bDone, I++);
}
