// Nested arrays in structs: heroes carry bags, and bags hold stacks of items.
class InventoryBench extends Commandlet;

const NumHeroes = 100;
const NumBags = 4;
const NumItems = 24;
const NumTrades = 160000;
const MaxStack = 20;

struct Stack
{
	var int Item, Count;
};

struct Bag
{
	var int Slots;
	var array<Stack> Stacks;
};

struct Hero
{
	var int Gold;
	var array<Bag> Bags;
};

var array<Hero> Heroes;
var array<int> Weights;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

// Returns how many did not fit.
function int Give(int H, int Item, int Count)
{
	local int B, S, Moved;
	local Stack Fresh;

	for (B = 0; B < Heroes[H].Bags.Length && Count > 0; B++)
	{
		for (S = 0; S < Heroes[H].Bags[B].Stacks.Length; S++)
		{
			if (Heroes[H].Bags[B].Stacks[S].Item == Item)
			{
				Moved = Min(Count, MaxStack - Heroes[H].Bags[B].Stacks[S].Count);
				Heroes[H].Bags[B].Stacks[S].Count += Moved;
				Count -= Moved;
			}
		}
		if (Count > 0 && Heroes[H].Bags[B].Stacks.Length < Heroes[H].Bags[B].Slots)
		{
			Fresh.Item = Item;
			Fresh.Count = Count;
			Heroes[H].Bags[B].Stacks.AddItem(Fresh);
			Count = 0;
		}
	}
	return Count;
}

// Returns how many were taken.
function int Take(int H, int Item, int Count)
{
	local int B, S;

	for (B = 0; B < Heroes[H].Bags.Length; B++)
	{
		S = Heroes[H].Bags[B].Stacks.Find('Item', Item);
		if (S != INDEX_NONE)
		{
			Count = Min(Count, Heroes[H].Bags[B].Stacks[S].Count);
			Heroes[H].Bags[B].Stacks[S].Count -= Count;
			if (Heroes[H].Bags[B].Stacks[S].Count == 0)
			{
				Heroes[H].Bags[B].Stacks.Remove(S, 1);
			}
			return Count;
		}
	}
	return 0;
}

function int Burden(Hero Who)
{
	local Bag Carried;
	local Stack Held;
	local int Total;

	foreach Who.Bags(Carried)
	{
		foreach Carried.Stacks(Held)
		{
			Total += Weights[Held.Item] * Held.Count;
		}
	}
	return Total;
}

event int Main(string Params)
{
	local int I, B, Seller, Buyer, Item, Sold, Dropped, Checksum;

	Seed = 42;
	for (I = 0; I < NumItems; I++)
	{
		Weights.AddItem(NextRandom(9) + 1);
	}
	Heroes.Length = NumHeroes;
	for (I = 0; I < NumHeroes; I++)
	{
		Heroes[I].Bags.Length = NumBags;
		for (B = 0; B < NumBags; B++)
		{
			Heroes[I].Bags[B].Slots = NextRandom(6) + 3;
		}
	}
	for (I = 0; I < NumTrades; I++)
	{
		Seller = NextRandom(9973) % NumHeroes;
		Buyer = NextRandom(9973) % NumHeroes;
		Item = NextRandom(NumItems);
		Dropped += Give(Seller, NextRandom(NumItems), 2);
		Sold = Take(Seller, Item, NextRandom(MaxStack - 1) + 1);
		Dropped += Give(Buyer, Item, Sold);
		Heroes[Seller].Gold += Sold;
		Checksum = (Checksum * 31 + Burden(Heroes[Buyer]) + Heroes[Buyer].Gold) % 1000003;
	}
	`log(Dropped);
	`log(Checksum);
	return 0;
}
