// with fuel
// Each statement pays for its opcodes in the package, however it is lowered. So a loop keeps its test at the top.
class Fuel extends Object;

function int Folded() { return 1 + 2 + 3; }

function int Counted(int N)
{
	local int I, Total;

	for (I = 0; I < N; I++)
		Total += Folded();
	return Total;
}
