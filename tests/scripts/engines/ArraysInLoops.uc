// Machine code reads an array's bounds before a loop, and has to notice whatever changes them inside it.
class ArraysInLoops extends Commandlet;

struct Bag
{
	var array<int> Items;
};

var array<int> Mine, Spare;
var Bag Held, Other;

function int SumOf(ArraysInLoops Owner, int Count)
{
	local int I, Total;

	for (I = 0; I < Count; I++)
	{
		if (I > 1 || Owner != None)
			Total += Owner.Mine[I]; // warning: Accessed None 'Owner'
	}
	return Total;
}

function int PastTheEnd()
{
	local int I, Total;

	for (I = 0; I <= 3; I++)
		Total += Mine[I]; // warning: index 3, length 3
	return Total;
}

function int Shrinking()
{
	local int I, Total;

	Spare = Mine;
	Spare[0] = 1;
	for (I = 0; I < 3; I++)
	{
		Total += Spare[I]; // warning: index 2, length 2
		Spare.Length = 2;
	}
	return Total;
}

function int Replaced(out array<int> Alias)
{
	local int I, Total;

	for (I = 0; I < 3; I++)
	{
		Total = 100 * Total + Alias[I];
		Held = Other;
	}
	return Total;
}

function int SharedMeanwhile()
{
	local array<int> Own, Copy;
	local int I;

	Own.Length = 3;
	for (I = 0; I < 3; I++)
	{
		Own[I] = I + 1;
		if (I == 0)
			Copy = Own;
	}
	return 100 * Copy[0] + 10 * Copy[1] + Copy[2];
}

function int Growing()
{
	local array<int> List;
	local int I, Total;

	for (I = 0; I < 500; I++)
	{
		List[I] = I;
		Total += List[I / 2];
	}
	return Total;
}

function int Alternating(ArraysInLoops Second)
{
	local ArraysInLoops Owner;
	local int I, J, Total;

	Owner = self;
	for (I = 0; I < 2; I++)
	{
		for (J = 0; J < 3; J++)
			Total += Owner.Mine[J];
		Owner = Second;
	}
	return Total;
}

event int Main(string Params)
{
	local ArraysInLoops Second;

	Second = new class'ArraysInLoops';
	Second.Mine[1] = 200;
	`log(SumOf(self, 3)); // expect: 6
	`log(SumOf(None, 2)); // expect: 0
	`log(SumOf(None, 3)); // expect: 0
	`log(PastTheEnd()); // expect: 6
	`log(Shrinking()); // expect: 3
	`log(Replaced(Held.Items)); // expect: 112223
	`log(SharedMeanwhile()); // expect: 100
	`log(Growing()); // expect: 62250
	`log(Alternating(Second)); // expect: 210
	return 0;
}

defaultproperties
{
	Mine=(1,2,3)
	Held=(Items=(11,12,13))
	Other=(Items=(21,22,23))
}
