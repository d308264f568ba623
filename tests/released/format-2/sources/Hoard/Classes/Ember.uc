class Ember extends Actor;

event Destroyed()
{
	`log(f"an ember goes out at {WorldInfo.TimeSeconds:.2}");
}

defaultproperties
{
	LifeSpan=3.25
}
