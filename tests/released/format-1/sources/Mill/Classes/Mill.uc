/** For the libraries and the conventions of UE1 and UE2. */
class Mill extends Actor;

var int Sacks;

exec function Turn()
{
	Sacks = 16777217;
	Sacks *= 1.0;
	SetTimer(2.5, false);
	GotoState('Grinding');
}

function Timer()
{
	Log("timer of" @ self);
}

state Grinding
{
Begin:
	Sleep(3);
	Log(Sacks @ 1.0 / 3 @ Level.TimeSeconds);
}
