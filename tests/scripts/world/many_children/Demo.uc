class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Porter');
	return 0;
}
