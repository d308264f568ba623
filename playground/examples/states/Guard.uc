class Guard extends Actor;

var int Rounds;

function Hear(string Noise);

auto state Patrolling
{
	function Hear(string Noise)
	{
		`log(f"\"Was that {Noise}?\"");
		GotoState('Searching');
	}

Begin:
	while (Rounds < 8)
	{
		Rounds++;
		`log(f"Round {Rounds}: the guard walks to the gate.");
		Sleep(1.5);
		`log("\"All is well!\"");
		Sleep(1.5);
	}
	`log("The sun rises.");
}

// Here he hears nothing, since this state has no Hear.
state Searching
{
Begin:
	Sleep(1);
	`log("He pokes the bushes with his pike.");
	Sleep(2);
	`log("\"Must have been the wind.\"");
	GotoState('Patrolling');
}
