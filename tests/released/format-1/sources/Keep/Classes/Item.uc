class Item extends Object implements(Priced) config(Game);

enum ERarity { RARITY_Plain, RARITY_Rare, RARITY_Epic };

struct Stats
{
	var int Weight;
	var string Maker;

	structdefaultproperties
	{
		Maker="nobody"
	}
};

var ERarity Rarity;
var Stats Facts;
var config int Tax;

function int Price()
{
	return 10 * (Rarity + 1);
}

defaultproperties
{
	Rarity=RARITY_Rare
	Facts=(Weight=3)
}
