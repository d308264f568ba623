class Beacon extends Info;

var int Charge, Wish, Asked;
var string Events;

replication
{
	reliable if (Role == ROLE_Authority)
		Charge, ClientFlash;
	reliable if (Role < ROLE_Authority)
		Wish, ServerAsk;
}

simulated function Note(string What)
{
	Events = Events $ What $ Charge $ ";";
}

simulated function PostBeginPlay() { Note("Post"); }
simulated function PostNetBeginPlay() { Note("Net"); }
simulated function Tick(float Seconds) { Note("Tick"); Disable('Tick'); }

simulated function ClientFlash(int Times)
{
	Wish = Times;
	ServerAsk();
}

function ServerAsk()
{
	Asked = Wish;
}

defaultproperties
{
	RemoteRole=ROLE_SimulatedProxy
	bAlwaysRelevant=True
}
