class Calls extends Base;

var delegate<OnHit> Handler;

function int Hurt(optional int Damage = SLOTS + 1, optional bool bQuiet)
{
    Hurt(, true);
    Partner.Hurt(1);
    Global.Hurt();
    class'Base'.static.Count();
    Fill(Health);
    return Super.Hurt(Damage) + default.Health + self.Health;
}

function Delegates(int Damage)
{
    OnHit = Delegates;
    Handler = OnHit;
    Handler = Partner.OnHit;
    OnHit(1);
    Handler(2);
    assert(Handler != None);
}

function Objects()
{
    Partner = new(self, Name, 4) class'Base';
    Partner = Base'Rooms.Guard';
    Points.Length = Points.Find('X', 2);
    Points.AddItem(pair(1, 2));
    Points[0].Y = Points.Length;
}
