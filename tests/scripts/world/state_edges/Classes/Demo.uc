class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Child');
	return 0;
}
