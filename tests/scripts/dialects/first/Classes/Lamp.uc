class Lamp expands Actor;

event BeginPlay() { Log("begin play"); }

auto state Lit
{
	event BeginState() { SetTimer(0.5, false); }
	event EndState() { Log("dark"); }

	event Timer()
	{
		local Actor Found;

		foreach AllActors(class'Actor', Found, 'Hall')
			Log(Found.Tag @ Level.TimeSeconds);
		foreach AllActors(class'Actor', Found, 'Cellar')
			Log("never");
		foreach RadiusActors(class'Actor', Found, 5, vect(0, 28, 0))
			Log("never");
		Error("burnt out"); // warning: burnt out
	}
}
