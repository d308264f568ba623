class Data extends Base;

struct Loot
{
    var int Coins;
    var array<name> Tags;

    structdefaultproperties
    {
        Coins=SLOTS
    }
};

var Loot Chest;
var Base Others[2];

function Hit(int Damage);

replication
{
    if (Health < 1)
        Health, Chest;
}

defaultproperties
{
    Begin Object Class=Base Name=Helper
        Health=2.5
        OnHit=Hit
        Begin Object Class=Data Name=Inner
        End Object
    End Object
    Partner=Helper
    Others(0)=Inherited
    Others(1)=None
    Stock(SIDE_Right)=7
    Chest=(Coins=5,Tags=(Gold,,Old))
    Chest.Tags.Remove(Old)
    Points(1)=pair(1,2)
    Points.Add((X=1))
    Points.Replace((X=1),(Y=2))
    Points.RemoveIndex(0)
    Points.Empty
    Helth=1
}
