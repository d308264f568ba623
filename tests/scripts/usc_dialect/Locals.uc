// usc run --dialect usc
class Locals extends Commandlet;

struct Purse
{
	var int Coins;
	structdefaultproperties
	{
		Coins=5
	}
};

var int Size;
var array<int> Sizes;

function int Pick(int Choice)
{
	switch (Choice)
	{
	case 1:
		local int Found = 10;
		return Found;
	case 2:
		local string Found = "20";
		return int(Found);
	default:
		local int Found;
		return ++Found;
	}
}

function map<name, int> Tally(int Count)
{
	local map<name, int> Counts;
	Counts['All'] = Count;
	return Counts;
}

event int Main(string Params)
{
	local int First;
	local int Second = First + 2, Third = Second * 2;
	`log(First++ @ Second @ Third); // expect: 0 2 4

	// In its own value, the name is still the class's.
	Size = 7;
	local int Size = Size + 1;
	`log(Size @ self.Size); // expect: 8 7

	for (local int I = 0, J = 3; I < J; I++, J--)
	{
		local int Count;
		local string Text;
		local array<int> List;
		local Purse Mine;
		local int Pair[2];
		Count++;
		Text $= "x";
		List.AddItem(I);
		Mine.Coins++;
		Pair[I]++;
		`log(Count @ Text @ List.Length @ Mine.Coins @ Pair[0] @ Pair[1]);
	}
	// expect: 1 x 1 6 1 0
	// expect: 1 x 1 6 0 1

	for (local string I = "a"; Len(I) < 3; I $= "b")
		`log(I);
	// expect: a
	// expect: ab

	local map<name, array<int>> Rolls;
	Rolls['Odo'] = [3, 4];
	foreach Rolls(local name Who, local array<int> Dice)
		foreach Dice(local int Die, local int At)
			`log(Who @ At @ Die);
	// expect: Odo 0 3
	// expect: Odo 1 4
	foreach Sizes(local int Sizes)
		`log(Sizes); // expect: 6
	foreach [7](local int Seven)
		foreach Tally(Seven)(local name Key, local int Count)
			`log(Key @ Count); // expect: All 7

	{
		local int Inner = 9;
		`log(Inner); // expect: 9
	}
	{
		local int Inner;
		`log(Inner++); // expect: 0
	}
	`log(Pick(1) @ Pick(2) @ Pick(3)); // expect: 10 20 1

Again:
	local int Round;
	Round++;
	if (++First < 3)
		goto Again;
	local const int Fixed = Round;
	`log(Fixed); // expect: 1
	return 0;
}

defaultproperties
{
	Sizes=[6]
}
