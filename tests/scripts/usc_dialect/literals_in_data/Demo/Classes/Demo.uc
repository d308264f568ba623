class Demo extends Base;

const Bits = 4;
const Mask = (1 << Bits) - 1;

enum ERank { RANK_Iron = 1, RANK_Gold = 10 };

var config array<int> Waves;
var config int Corners[3];
var config array<string> Titles, Tags;
var config array<array<int>> Rows, Grid;
var config Purse Saved;
var config array<Purse> Purses;

var array<int> Sums;
var array<array<int>> Nested;
var array<Purse> Bank;
var map<name, Purse> Owned;
var int Tight, Wrapped, Cast, Long, First, Second;
var int64 Big;
var float Half;
var bool bIsWide;
var string Title, Words;
var name Game;
var ERank Rank;

event int Main(string Params)
{
	`log(Kept); // expect: (Coins=2,Owner="Odo",Marks=(0,0))
	`log(Renewed); // expect: (Coins=2,Owner="Nobody",Marks=(4,5))
	`log(Slots @ Sums @ Nested); // expect: (15,30,0) (3,-15,16,1) ((1,2),(),(3))
	`log(Bank.Length @ Bank[0].Owner @ Bank[1].Coins @ Bank[2].Coins); // expect: 3 Nobody 10 16
	`log(Owned['Odo'].Coins @ Owned['Ada'].Owner); // expect: 1 Ada
	`log(Tight @ Wrapped @ Cast @ Long @ First @ Second); // expect: 30 9 2 19 5 3
	`log(Big @ Half @ bIsWide @ Rank); // expect: 1099511627776 0.5000 True RANK_Gold
	`log(Title $ "|" $ Words $ "|" $ Game); // expect: Rank 4|Plain words here|Half-Life

	`log(Waves @ Corners @ Titles @ Tags); // expect: (1,2,3) (7,0,0) ("Sir, knight","Dame") ("[Admin]","[WIP] later")
	`log(Grid @ Saved.Coins @ Saved.Owner); // expect: ((1),(2,3)) 3 Nobody
	`log(Purses.Length @ Purses[0].Owner @ Purses[1].Coins); // expect: 2 Ada 10
	`log(Rows); // expect: ((1,2),())

	SetPropertyText("Slots", "[1, 2]");
	SetPropertyText("Kept", "Purse{Marks=[6]}");
	`log(Slots @ Kept); // expect: (1,2,0) (Coins=10,Owner="Nobody",Marks=(6,0))
	SetPropertyText("Kept", "Wallet{Coins=1}");
	SetPropertyText("Words", "[1, 2]");
	`log(Kept.Coins @ Words); // expect: 10 [1, 2]
	return 0;
}

defaultproperties
{
	Kept=(Coins=2)
	Renewed=Purse{Coins=2, Marks=[4, 5]}
	Slots=[Mask, Mask * 2]
	Sums=[1 + 2, -Mask, (1 << Bits), Mask == 15 ? 1 : 0,]
	Nested=[
		[1, 2], // A comment can stand here.
		[],
		[3]
	]
	Bank=[Purse{Coins=1}, Purse{}]
	Bank.Add(Purse{Coins=Mask + 1})
	Owned=[(Odo, Purse{Coins=1})]
	Owned[Ada]=Purse{Owner="A" $ "da"}
	Tight=Mask*2
	Wrapped=(1 + 2) * 3
	Cast=int(2.5)
	Long=Mask +
		Bits
	First=Bits + 1 Second=Bits - 1
	Big=1L << 40
	Half=1 / 2.0
	bIsWide=Mask > 8
	Title="Rank" @ Bits
	Words=Plain words here
	Game=Half-Life
	Rank=Mask > 8 ? RANK_Gold : RANK_Iron

	Corners=[1, 2, 3]
	Saved=(Owner="Odo")
}
