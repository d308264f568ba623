class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Keeper');
	return 0;
}
