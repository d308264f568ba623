class Guard extends Pawn;

var Actor Heard, Seen;

event SeePlayer(Actor Other)
{
	Seen = Other;
}

event HearNoise(float Loudness, Actor Source)
{
	Heard = Source;
	StopWaiting();
}

auto state Dozing
{
Begin:
	SetPhysics(PHYS_Walking);
	Sleep(1000);
	TurnTo(Heard.Location);
	MoveTo(Heard.Location + vect(100,0,0));
}

defaultproperties
{
	SightRadius=2000
	PeripheralVision=0.5
	AccelRate=2048
	RotationRate=(Yaw=60000)
}
