// It glows everywhere. It wails only on the server, since Wail lacks `simulated`.
class Siren extends Info;

var int Volume;
var bool bGlows, bWails;

replication
{
	reliable if (Role == ROLE_Authority)
		Volume;
}

simulated event PostBeginPlay()
{
	Glow();
	Wail();
}

simulated function Glow()
{
	bGlows = true;
}

function Wail()
{
	bWails = true;
}

defaultproperties
{
	RemoteRole=ROLE_SimulatedProxy
	bAlwaysRelevant=True
}
