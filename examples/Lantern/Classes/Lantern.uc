/** A lantern that burns its oil, and goes dark when there is none. */
class Lantern extends Actor
	config(Game);

var config int Oil;

function Light();

auto state Dark
{
	function Light()
	{
		if (Oil > 0)
			GotoState('Burning');
	}
}

state Burning
{
Begin:
	while (Oil > 0)
	{
		Sleep(60);
		Oil--;
	}
	GotoState('Dark');
}
