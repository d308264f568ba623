class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Watcher').Start();
	return 0;
}
