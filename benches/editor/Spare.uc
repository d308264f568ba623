// A place for a breakpoint that is never hit.
class Spare extends Object;

function int Unused()
{
	return 0;
}
