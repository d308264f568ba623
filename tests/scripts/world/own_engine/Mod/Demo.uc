class Demo extends Commandlet;

event int Main(string Params)
{
	`log(Spawn(class'Napper') != None); // expect: True
	return 0;
}
