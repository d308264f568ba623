class Child extends Parent;

var int Bounces;

function string Who() { return "child"; }
function Interrupt() { PushState('Break'); }
function Say(string What) { `log(Round(WorldInfo.TimeSeconds * 10) @ What); }

auto state Working
{
Begin:
	GotoState('Nowhere'); // warning: Child has no state 'Nowhere'
	PopState(); // warning: no paused state
	PushState('Working'); // warning: already on the stack
	goto 'Shared';
Finish:
	// The sleep stands still while the state is paused.
	SetTimer(0.5, false, 'Interrupt');
	Sleep(1.0);
	Say("slept");
	GotoState('Stubborn');
}

state Break
{
Begin:
	Sleep(2.0);
	Say("break over");
	PopState();
}

state Stubborn
{
	event EndState(name Next) { GotoState('Ping'); }
Begin:
	GotoState('Break');
}

// These never sleep, and must not hold up the tick.
state Ping
{
Begin:
	if (++Bounces == 50)
	{
		`log(GetStateName() @ Bounces);
		Destroy();
	}
	GotoState('Pong');
	`log("never");
}

state Pong
{
Begin:
	GotoState('Ping');
}
