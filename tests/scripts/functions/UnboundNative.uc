class UnboundNative extends Commandlet;

native function int Missing();

event int Main(string Params)
{
	`log("loads"); // expect: loads
	return Missing(); // error: the native function UnboundNative.Missing has no implementation
}
