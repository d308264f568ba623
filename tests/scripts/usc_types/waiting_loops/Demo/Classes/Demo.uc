class Demo extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Walker');
	return 0;
}
