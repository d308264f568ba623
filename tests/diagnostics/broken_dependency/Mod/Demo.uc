class Demo extends Commandlet;

event int Main(string Params)
{
	`log(class'Rules'.static.Seats());
	return class'Rules'.static.Mistyped();
}
