class Sleeps extends Scene;

function Step()
{
	if (T == 1)
		Make(class'Sleeper', 'Sleeper');
	bOver = T == 9;
}
