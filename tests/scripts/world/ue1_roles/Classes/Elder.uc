class Elder extends Info;

var string Ran;

simulated function Did(string What)
{
	Ran = Ran @ What;
}

function PlainFirst() { Did("elder-plain"); }
simulated function SimulatedFirst() { Did("elder-simulated"); }

simulated state Lost { Begin: Did("lost"); }
state Gained { Begin: Did("gained"); }
simulated state Parent { Begin: Did("parent"); }
