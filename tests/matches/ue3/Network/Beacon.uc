class Beacon extends Actor;

var repnotify int Charge, Hue;
var int Quiet, Asked;
var string Events;

replication
{
	if (bNetDirty)
		Charge, Hue, Quiet;
}

simulated event PostBeginPlay()
{
	Events $= "Post" $ Charge $ ";";
}

simulated event ReplicatedEvent(name VarName)
{
	Events $= VarName $ Charge $ Hue $ Quiet $ ";";
}

reliable client function ClientFlash(optional int Times = 7)
{
	Events $= "Flash" $ Times $ ";";
	ServerAsk(Times + 1);
}

unreliable server function ServerAsk(int Number)
{
	Asked = Number;
}

state Busy
{
	function ServerAsk(int Number)
	{
		Asked = -Number;
	}
}

defaultproperties
{
	RemoteRole=ROLE_SimulatedProxy
	bAlwaysRelevant=true
}
