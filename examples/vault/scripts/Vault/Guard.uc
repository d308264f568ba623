/** Walks a route, chases the thief on sight, and looks around where the trail ends. */
class Guard extends Actor;

struct Route
{
	var array<Vector> Posts;
	var int Reached;

	/** After the last post comes the first. */
	function Vector NextPost()
	{
		return Posts[++Reached % Posts.Length];
	}
};

const WalkingSpeed = 70;
const RunningSpeed = WalkingSpeed * 2 - 5;

var Route Round;
var Vector LastSeen;
var float Sight;

`include(Natives/Guard.uci)

function bool SeesThief()
{
	return VSize(ThiefLocation() - Location) < Sight && IsInSight(Location, ThiefLocation());
}

event PostBeginPlay()
{
	SetTimer(0.1, true, 'Look');
}

function Look()
{
	if (SeesThief())
	{
		LastSeen = ThiefLocation();
		GotoState('Chasing');
	}
}

auto state Patrolling
{
Begin:
	WalkTo(Round.NextPost(), WalkingSpeed);
	Sleep(1);
	goto 'Begin';
}

state Chasing
{
	event BeginState(name Previous)
	{
		`log(f"{Name} has seen the thief, {VSize(LastSeen - Location):.0} away");
	}

	event Tick(float DeltaTime)
	{
		if (VSize(ThiefLocation() - Location) < 24)
		{
			CatchThief();
			Watch(Owner).Credit(self);
			GotoState('Patrolling');
		}
	}

Begin:
	WalkTo(LastSeen, RunningSpeed);
	GotoState('Searching');
}

state Searching
{
Begin:
	for (local int Turns = 0; Turns < 3; Turns++)
	{
		local Vector Aside = Normal2D(VRand()) * 50;
		WalkTo(LastSeen + Aside, 50);
		Sleep(0.4);
	}
	GotoState('Patrolling');
}

defaultproperties
{
	Sight=130
}
