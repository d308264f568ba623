// Actors take turns in the order of spawning: Tick, state code, timers. One whose turn is still to come starts at once.
class Runner extends Actor;

var Runner Earlier, Later;

function Say(string What) { `log(Round(WorldInfo.TimeSeconds * 60) @ Tag @ What); }

event Timer() { Say("timer"); }

state Leading
{
	event Tick(float DeltaTime) { Say("tick"); }
Begin:
	Earlier.GotoState('Following');
	Later.GotoState('Following');
	Spawn(class'Runner',, 'New').GotoState('Following');
	SetTimer(0.01);
	Sleep(0);
	Say("code");
	GotoState('Following');
}

state Following
{
Begin:
	Say("follows");
	Sleep(0.3);
	Say("wakes");
}
