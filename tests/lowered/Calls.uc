// A call is virtual only if something overrides its function, and each lists what the collector must keep.
class Calls extends Actor;

delegate OnDone();

function Speak();
singular function string Shout(string Prefix) { return Prefix $ "!"; }

function Overridden(Calls Other) { Other.Speak(); }
function Delegated() { OnDone(); }
function string Pending(string A, string B) { return (A $ B) $ Shout(A); }

state Quiet
{
	function Speak() { Global.Speak(); }
Begin:
	Sleep(1);
	Speak();
}
