class Sleepy extends Listener;

function Bump(Actor Other)
{
	Say("Bump");
	if (Mode == 1)
		Disable('Bump');
	Super.Bump(Other);
}

function bool EncroachingOn(Actor Other) { return true; }
function Greet() { Say("Greet"); }
function CallGlobals();

state Deaf
{
	ignores Bump, Greet;

	function CallGlobals() { Global.Bump(None); Global.Greet(); }
}

state Heir extends Deaf {}
