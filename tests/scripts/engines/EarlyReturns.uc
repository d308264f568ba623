// Machine code tries a large function's early returns in the caller, and makes the real call only after them.
class EarlyReturns extends Commandlet;

`define Padding Work += Work % 3 + Work % 5 + Work % 7 + Work % 9; Work += Work % 3 + Work % 5 + Work % 7 + Work % 9;
`define Bulk `Padding `Padding `Padding

var int Work, Calls, Level;

function int Guarded(EarlyReturns Other, int N)
{
	local int Twice;

	Twice = N * 2;
	if (Other.Level > N) // warning: Accessed None 'Other' (3 times)
		return Twice;
	`Bulk
	Calls++;
	return Twice + 1;
}

// The real call must get the argument as it was given.
function int Halved(int N)
{
	N = N / 2;
	if (N == 0)
		return -1;
	`Bulk
	return N;
}

function int Counted(int N)
{
	Calls++;
	if (N == 0)
		return 0;
	`Bulk
	return 1;
}

function int Defaulted(optional int N = 5)
{
	if (N < 3)
		return 0;
	`Bulk
	return N;
}

function string Named(string Text, int N)
{
	if (N == 0)
		return Text;
	`Bulk
	return Text $ N;
}

// After the fault the interpreter runs the rest, which reads a local that no early return does.
function int Fresh(EarlyReturns Other, int N)
{
	local int Kept;

	Kept = N + 40;
	if (Other.Level > 0) // warning: Accessed None 'Other'
		return 0;
	`Bulk
	return Kept;
}

function int CallsFresh(int N)
{
	`Bulk
	return Fresh(None, N);
}

function int Depth(int N)
{
	return N == 0 ? 0 : Depth(N - 1) + 1;
}

event int Main(string Params)
{
	local EarlyReturns Nobody;
	local int I, Total;

	Level = 2;
	`log(Guarded(self, 1) @ Guarded(self, 4) @ Calls); // expect: 2 9 1
	`log(Halved(1) @ Halved(20)); // expect: -1 10
	`log(Counted(0) @ Counted(1) @ Calls); // expect: 0 1 3
	`log(Defaulted(1) @ Defaulted() @ Defaulted(4)); // expect: 0 5 4
	`log(Named("a", 0) @ Named("b", 7)); // expect: a b7
	`log(Depth(0) @ Depth(1) @ Depth(2) @ Depth(3) @ Depth(50)); // expect: 0 1 2 3 50

	`log(CallsFresh(2)); // expect: 42

	for (I = 0; I < 3; I++)
		Total += Guarded(None, 1);
	`log(Total @ Calls); // expect: 9 6

	Total = 7;
	I = Nobody.Guarded(self, 1); // warning: Accessed None 'Nobody'
	`log(I @ Total); // expect: 0 7
	return 0;
}
