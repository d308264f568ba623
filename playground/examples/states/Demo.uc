class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Thief').Watch = Spawn(class'Guard');
	return 0;
}
