class Stock extends Object;

var map<name, array<int>> Shelves;

function Tidy()
{
	local name Item;

	foreach Shelves(Item)
		if (Shelves.Contains('Broom') && Shelves[Item].Length == 0)
			Shelves.Remove(Item);
}
