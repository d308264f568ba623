// Forms that lowering replaces with something quicker, beside the cases in which it must not.
class Shortcuts extends Commandlet;

struct Cell
{
	var int Value;
	var array<int> Notes;
};

var array<int> List, Copy;
var array<Cell> Cells;

function int Grow()
{
	List.Length = List.Length + 100;
	return 7;
}

// These are too special to be inlined, so they get a real reference.
singular function Bump(out int Value)
{
	Value++;
}

singular function GrowThenBump(out int Value)
{
	Grow();
	Value++;
}

singular function ShareThenBump(out int Value)
{
	Copy = List;
	Value++;
}

singular function SetBoth(out int Near, out int Far)
{
	Far = 2;
	Near = 1;
}

singular function WritePastThenBump(out int Value)
{
	List[2000] = 0;
	Value++;
}

function Exchange(out int A, out int B)
{
	local int Old;

	Old = A;
	A = B;
	B = Old;
}

function int AddTo(out int Total, int Amount)
{
	Total += Amount;
	return Total + Amount;
}

function array<int> Same(array<int> Given)
{
	return Given;
}

function int Unset(bool bSets)
{
	local int Value;

	if (bSets)
	{
		Value = 5;
	}
	return Value;
}

function References()
{
	List.Length = 1;
	Bump(List[0]);
	GrowThenBump(List[0]);
	ShareThenBump(List[0]);
	Bump(List[0]);
	`log(List[0] @ Copy[0]); // expect: 4 2
	SetBoth(List[0], List[1000]);
	WritePastThenBump(List[0]);
	Bump(Cells[2].Notes[3]);
	Bump(Cells[2].Notes[3]);
	`log(List[0] @ List[1000] @ Cells[2].Notes[3]); // expect: 2 2 2
}

function Inlined()
{
	local array<int> Own, Other;
	local int N, I;

	Own[0] = 1;
	Own[1] = 2;
	Other = Same(Own);
	Exchange(Own[0], Own[1]);
	N = 3;
	N = AddTo(N, N);
	`log(Own[0] @ Own[1] @ Other[0] @ N); // expect: 2 1 1 9
	for (I = 0; I < 2; I++)
	{
		N = Unset(I == 0);
	}
	`log(N); // expect: 0
}

function Idioms()
{
	local int X;

	List.Length = 0;
	List[List.Length] = 1;
	List[List.Length] = List.Length;
	List[List.Length] = Grow();
	`log(List.Length @ List[1] @ List[2]); // expect: 102 1 7
	X = 0x80000001;
	`log(((X << 4) | (X >>> 28)) @ ((X >>> -1) | (X << 1)) @ ((X << 4) | (X >>> 27))); // expect: 24 3 16
	`log(Asc(Mid("aé", 1, 1)) @ Asc(Mid("ab", -1, 1)) @ Asc(Mid("ab", 2, 1)) @ Asc("")); // expect: 233 0 0 0
}

event int Main(string Params)
{
	References();
	Inlined();
	Idioms();
	return 0;
}
