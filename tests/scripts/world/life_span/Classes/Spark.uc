class Spark extends Actor;

event Destroyed()
{
	`log(Tag @ "ends at" @ WorldInfo.TimeSeconds);
}

defaultproperties
{
	LifeSpan=2
}
