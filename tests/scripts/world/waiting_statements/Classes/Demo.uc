class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Waiter').Other = Spawn(class'Helper');
	return 0;
}
