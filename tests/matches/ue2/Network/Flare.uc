class Flare extends Beacon;

var int Ticks;

simulated function Tick(float Seconds)
{
	Ticks++;
}

// An override is sent as the function that it overrides is.
simulated function int ClientFlash(int Times, optional Actor About, optional vector At)
{
	return Super.ClientFlash(2 * Times);
}

defaultproperties
{
	bAlwaysRelevant=False
	bHidden=False
}
