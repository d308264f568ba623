class Types extends Object;

struct Spot { var int Floor; var float X; };

var map<float, int> ByFloat;
var map<array<int>, int> ByArray;
var map<Spot, int> BySpot;
var map<name, int> Stock;

function Use(int64 Id, double Rate, array<array<int>> Grid)
{
	local int I;
	local float F;
	local name Key;

	I = Id;
	F = Rate;
	Id = F;
	I = Max(Id, 1);
	Rate = 0.1;
	Id = 99999999999999999999;

	I = Stock[Id];
	Stock.Length = 3;
	Stock.AddItem(1);
	if (Stock == Stock) {}
	foreach Stock(Key, I, F) {}
	foreach Grid[0][0](I) {}
	Grid[0] = 1;
}

defaultproperties
{
	Stock=((Rope))
}
