class Spark extends Actor;

event Destroyed() { `log("spark gone at" @ Round(WorldInfo.TimeSeconds * 10)); }
function Ping() { `log("ping on" @ Tag); }

defaultproperties
{
	LifeSpan=0.3
}
