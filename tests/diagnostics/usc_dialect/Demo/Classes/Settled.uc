class Settled extends Object;

struct Bag { var int Coins; };

var int Pair[2], Count, Other;
var array<int> List;
var Bag Mine;
var float Rate;
var string Title;

defaultproperties
{
	Pair=[1, 2, 3]
	Mine=Wallet{Coins=1}
	Mine=Bag{Cions=1}
	Count=Other + 1
	Count=1 2
	Count=(1 +) * 2
	Count=1L << 40
	Count=[1]
	Rate=1 / 2
	Title="a\qb"
	Title=f"{1}"
	List=[1, 2
}
