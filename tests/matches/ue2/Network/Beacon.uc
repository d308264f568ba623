class Beacon extends Info;

struct Mark
{
	var vector At;
	var array<int> Trail;
	var Actor By;
};

var int Charge, Secret, Serial, Gated, Slots[3], Unlisted, Asked;
var bool bOpen;
var vector Where;
var rotator Facing;
var Mark Last;
var array<int> List;
var Actor Friend;
var class<Actor> Kind;
var Object Thing;
var string Events;

replication
{
	reliable if (Role == ROLE_Authority)
		Charge, Slots, Where, Facing, Last, List, Friend, Kind, Thing, ClientFlash, ClientPlain;
	reliable if (Role == ROLE_Authority && bNetOwner)
		Secret;
	reliable if (Role == ROLE_Authority && bNetInitial)
		Serial;
	reliable if (Role == ROLE_Authority && bNetDirty && bOpen)
		Gated;
	reliable if (Role < ROLE_Authority)
		ServerAsk;
}

simulated function Note(string What)
{
	Events = Events $ What $ Charge $ ";";
}

function PreBeginPlay() { Note("Pre"); }
simulated function PostBeginPlay() { Note("Post"); }
simulated function PostNetBeginPlay() { Note("Net"); }
simulated function PostNetReceive() { Note("Receive"); }
simulated function TornOff() { Note("Torn"); }
simulated function Destroyed() { default.Events = "Destroyed"; }

simulated function int ClientFlash(int Times, optional Actor About, optional vector At)
{
	Note("Flash" $ Times $ (About == self) $ int(10 * At.X) $ "@");
	return 1;
}

function ClientPlain() { Note("Plain"); }

function ServerAsk(int Number, optional Actor About)
{
	Asked = 10 * Asked + Number;
	Friend = About;
}

defaultproperties
{
	RemoteRole=ROLE_SimulatedProxy
	bAlwaysRelevant=True
	bNetNotify=True
}
