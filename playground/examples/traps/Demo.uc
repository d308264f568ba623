class Demo extends Commandlet;

event int Main(string Params)
{
	local int Score, Kills, Deaths;
	local float Ratio, Speed;
	local Actor Nobody;

	Kills = 1;
	Deaths = 2;
	Ratio = Kills / Deaths;
	Log("Kills / Deaths is" @ Ratio);

	Ratio = 1 / 2;
	Log("1 / 2 is" @ Ratio);

	Speed = 5;
	Score = (Speed / 2) * 100;
	Log("(5.0 / 2) * 100 is" @ Score);

	Speed = 1e3;
	Log("1e3 is" @ Speed);

	// The game goes on, with a warning.
	Log("Nobody's tag is" @ Nobody.Tag);
	return 0;
}
