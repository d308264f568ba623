class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Clock');
	return 0;
}
