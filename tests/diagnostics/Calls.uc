class Calls extends Actor;

var int Score;

function Nap(Actor A)
{
	Sleep(1);
	AllActors(class'Actor', A);
	class'Calls'.static.Nap(A);
}

static function int Initial()
{
	Nap(None);
	return Score;
}
