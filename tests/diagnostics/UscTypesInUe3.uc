class UscTypesInUe3 extends Object;

var int64 Id;
var double Rate;
var map<name, int> Stock;
var array<array<int>> Grid;

function Use(map<name, int> Prices)
{
	local map<int, array<int>> Lists;

	`log(1L @ 0.5d);
	Stock['Rope'] = 1;
	`log(Prices['Rope']);
	`log(Prices.Contains('Rope'));
}
