// In a state with no parent, UE3's `Super` means the class's own function.
class SuperInThird extends Commandlet;

function Work() { `log("outside states"); }

state Busy
{
	function Work() { Super.Work(); }
}

event int Main(string Parms)
{
	GotoState('Busy');
	Work(); // expect: outside states
	return 0;
}
