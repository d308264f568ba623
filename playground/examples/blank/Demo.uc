class Demo extends Commandlet;

event int Main(string Params)
{
	`log("Hello, world");
	return 0;
}
