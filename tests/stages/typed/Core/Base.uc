class Base extends Object;

var int Health;
var byte Stock[SLOTS];
var array<Pair> Points;
var Base Partner;

delegate OnHit(int Damage) { Health = Damage; }

function int Hurt(optional int Damage, optional bool bQuiet) { return 0; }
function Fill(out int Amount);
static function Count();

auto state Idle
{
Again:
    Wait(1);
}

defaultproperties
{
    Begin Object Class=Base Name=Inherited
    End Object
}
