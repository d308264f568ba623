// The first release saved this after 60 ticks, with its LifeSpan in a timer.
class Fuse extends Actor;

exec function Light();

auto state Burning
{
Begin:
	Sleep(1.5);
	`log(LifeSpan @ "left");
	LifeSpan += 1;
}

event Destroyed()
{
	`log("out at" @ WorldInfo.TimeSeconds);
}

defaultproperties
{
	LifeSpan=2
}
