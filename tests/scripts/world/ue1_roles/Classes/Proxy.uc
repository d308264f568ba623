class Proxy extends Elder;

// These are small enough to be inlined.
final function int Seven(int Ignored) { return 7; }
final function string Word() { return "word"; }
simulated final function int Nested() { return 10 + Seven(0); }
final function Set(out int Number) { Number = 9; }
static function int Static8() { return 8; }

function Plain() { Did("plain"); }
singular function Single() { Did("singular"); }
simulated function PlainFirst() { Did("simulated"); Super.PlainFirst(); }
function SimulatedFirst() { Did("override"); Super.SimulatedFirst(); }

function Resign()
{
	Role = ROLE_SimulatedProxy;
	Did("goes-on");
	Plain();
}

simulated function Tick(float DeltaTime) { Did("tick"); Disable('Tick'); }
function Timer() { Did("timer"); }
simulated event Expired() { Did("expired"); LifeSpan = 0; }

state Code
{
	function BeginState() { Did("begin-state"); }
Begin:
	Did("code");
}

simulated state SimulatedCode
{
	function BeginState() { Did("begin-state"); }
Begin:
	Did("code");
	Sleep(0.1);
	Did("slept");
}

state Lost {}
simulated state Gained {}
state Child extends Parent {}
