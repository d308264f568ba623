class Crowd extends Commandlet;

event int Main(string Params)
{
	local int I;

	for (I = 0; I < 1000; I++)
	{
		Spawn(class'Walker');
	}
	Spawn(class'Director');
	return 0;
}
