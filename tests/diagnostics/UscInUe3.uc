class UscInUe3 extends Object;

const Twice = 3 * 2;

enum ERank { RANK_Iron = 1, RANK_Gold };

struct Purse
{
	var int Coins;

	function Earn(int Amount)
	{
		Coins += Amount;
	}
};

function string Use(int X, array<int> List, Purse Mine)
{
	local int Total = 1;

	X |= Total;
	X >>= RANK_Gold;
	for (local int I = 0; I < 2; I++)
		X++;
	for (local int I = 0; I < 2; I++)
		X++;
	List = [1, 2];
	foreach List(local int Each)
		X += Each;
	Mine = Purse{Coins=3};
	Mine.Earn(1);
	`log(Mine);
	`log("List:" @ List);
	`log("a\tb");
	return f"{X}";
}

var array<int> Tight, Spaced;
var Purse Saved;

defaultproperties
{
	Tight=[1,2]
	Spaced=[1, 2]
	Saved=Purse{Coins=3}
}
