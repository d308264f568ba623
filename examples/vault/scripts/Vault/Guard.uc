/** Walks between two posts, chases the thief on sight, and looks around where the trail ends. */
class Guard extends Actor;

var Vector Posts[2], LastSeen;
var int NextPost;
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
	WalkTo(Posts[NextPost], 70);
	Sleep(1);
	NextPost = 1 - NextPost;
	goto 'Begin';
}

state Chasing
{
	event BeginState(name Previous)
	{
		`log(Name @ "has seen the thief");
	}

	event Tick(float DeltaTime)
	{
		if (VSize(ThiefLocation() - Location) < 24)
		{
			CatchThief();
			GotoState('Patrolling');
		}
	}

Begin:
	WalkTo(LastSeen, 135);
	GotoState('Searching');
}

state Searching
{
	local int Turns;

Begin:
	for (Turns = 0; Turns < 3; Turns++)
	{
		WalkTo(LastSeen + Normal2D(VRand()) * 50, 50);
		Sleep(0.4);
	}
	GotoState('Patrolling');
}

defaultproperties
{
	Sight=130
}
