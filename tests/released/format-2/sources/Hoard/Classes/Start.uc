class Start extends Commandlet;

event int Main(string Params)
{
	Spawn(class'Dragon');
	return 0;
}
