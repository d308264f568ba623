// usc run --dialect ue1
// The states and names of objects that are no actors. The expected output is what Unreal Tournament 469d printed.
class Demo extends Commandlet;

var name Detour;
var bool bHasDetour;

auto state Leaving
{
	event EndState()
	{
		if (bHasDetour)
			GotoState(Detour);
	}
}

state Goal { event BeginState() { Log("begin Goal"); } }
state Other { event EndState() { Log("end Other"); } }

function LeaveBy(name Way)
{
	GotoState('Leaving');
	Detour = Way;
	bHasDetour = true;
	GotoState('Goal');
	bHasDetour = false;
	Log("by" @ Way @ "to" @ GetStateName());
}

event int Main(string Parms)
{
	local Object O;

	Log(GetStateName() @ IsInState('') @ IsInState('Demo') @ IsInState('Object'));
	LeaveBy('Leaving');
	LeaveBy('');
	LeaveBy('Other');
	LeaveBy('Auto');
	Log(IsInState('Demo'));
	GotoState('Nowhere'); // warning: Demo has no state 'Nowhere'
	Log(GetStateName());

	O = new class'Thing';
	O.Disable('Tick');
	O.GotoState('First'); // warning: has no states in UE1
	Log(O.GetStateName() @ O.IsInState('Thing') @ O.IsInState('First'));
	Log(O);
	O = new(None) class'Thing';
	Log(O @ class'Thing'.static.Make());
	return 0;
}
