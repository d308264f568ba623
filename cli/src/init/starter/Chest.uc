/** Holds things, and counts them. */
class Chest extends Object;

var map<name, int> Stock;

function Store(name Item, optional int Count = 1)
{
	Stock[Item] += Count;
}

function int Total()
{
	local name Item;
	local int Count, Sum;

	foreach Stock(Item, Count)
		Sum += Count;
	return Sum;
}
