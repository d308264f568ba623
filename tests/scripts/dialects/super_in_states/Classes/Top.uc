class Top extends Actor;

enum EMood { Calm, Angry };

function Go();
function Work() { Log("Top.Work"); }
function Rest() { Log("Top.Rest"); }
function int Count(int N) { return N; }

state Busy
{
	ignores Count;

	function Rest() { Log("Top.Busy.Rest"); }
}
