class Base extends Commandlet config(Game) abstract;

struct Purse
{
	var int Coins;
	var string Owner;
	var byte Marks[2];

	structdefaultproperties
	{
		Coins=2 * 5
		Owner="Nobody"
	}
};

var Purse Kept, Renewed;
var int Slots[3];

defaultproperties
{
	Kept=(Coins=1, Owner="Odo")
	Renewed=(Coins=1, Owner="Odo")
	Slots=[7, 8, 9]
}
