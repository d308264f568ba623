class FailedAssertion extends Commandlet;

event int Main(string Params)
{
	`assert(Params == "");
	`log("before"); // expect: before
	`assert(Params != ""); // error: assertion failed
	`log("after");
	return 0;
}
