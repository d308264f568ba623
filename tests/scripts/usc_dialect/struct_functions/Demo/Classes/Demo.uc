// usc run --dialect usc
class Demo extends Commandlet;

var array<Purse> Purses;
var Demo Other;

function int TotalOf(const out Purse Given)
{
	return Given.Total();
}

event int Main(string Params)
{
	local Purse Mine = Purse.With(3);
	Mine.Earn(5);
	Mine.Earn(2, 10);
	`log(Mine.Coins @ Mine.Total() @ TotalOf(Mine)); // expect: 17 7 7
	`log(Purse.With(2).Doubled().Doubled().Coins); // expect: 8
	Mine.Empty();
	`log(Mine); // expect: (Coins=0,Gifts=())

	Purses = [Mine, Mine];
	Purses[1].Earn(4);
	`log(Purses); // expect: ((Coins=0,Gifts=()),(Coins=3,Gifts=(4)))

	local Wallet Theirs;
	Theirs.Earn(3);
	`log(Theirs.Receipts @ Theirs.Coins @ Theirs.Total()); // expect: 1 2 3

	Other.Purses[0].Earn(1); // warning: Accessed None
	return 0;
}
