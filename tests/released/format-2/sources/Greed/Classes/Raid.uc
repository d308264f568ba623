class Raid extends Commandlet;

event int Main(string Params)
{
	Spawn(class'GreedyDragon');
	return 0;
}
