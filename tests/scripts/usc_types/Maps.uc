// usc run --dialect usc
class Maps extends Commandlet;

struct Purse
{
	var int Coins;
	var array<name> Gems;

	structdefaultproperties
	{
		Coins=10
	}
};

var map<name, int> Stock;
var map<string, Purse> Purses;

function string Show(map<name, int> Shown)
{
	local name Key;
	local int Value;
	local string Text;

	foreach Shown(Key, Value)
		Text $= Key $ "=" $ Value $ ";";
	return Text;
}

function map<name, int> Doubled(map<name, int> Given)
{
	local name Key;

	foreach Given(Key)
		Given[Key] *= 2;
	return Given;
}

function Values()
{
	local map<name, int> Before;

	Stock['Rope'] = 2;
	Stock['Axe'] = 1;
	Stock['Oil'] += 5;
	Before = Stock;
	`log(Stock.Remove('Axe') @ Stock.Remove('Axe') @ Stock['rope']++); // expect: True False 2
	Stock['Axe'] = 7;
	`log(Show(Stock) @ Show(Before) @ Show(Doubled(Stock)) @ Show(Stock)); // expect: Rope=3;Oil=5;Axe=7; Rope=2;Axe=1;Oil=5; Rope=6;Oil=10;Axe=14; Rope=3;Oil=5;Axe=7;

	`log(Stock['Map'] @ Stock.Length @ Stock.Contains('Map')); // warning: Accessed map 'Stock' with a missing key: "Map"
	// expect: 0 3 False
	Before.Length = 0;
	`log(Before.Length @ Before.Contains('Rope') @ Before.Remove('Rope') @ Stock.Length); // expect: 0 False False 3
}

function Places()
{
	local map<int, map<int, string>> Grid;
	local map<int, int> Counts;
	local map<string, Purse> Copy;
	local Maps Nobody;

	Purses["Odo"].Coins += 1;
	Purses["Odo"].Gems.AddItem('Ruby');
	Copy = Purses;
	Purses["Odo"].Gems[0] = 'Jade';
	Purses["odo"].Gems.Length = 2;
	`log(Purses["Odo"].Coins @ Purses["Odo"].Gems[0] @ Copy["Odo"].Gems[0] @ Purses.Length); // expect: 11 Jade Ruby 2

	Grid[1][2] = "a";
	Grid[1][3] $= "b";
	Grid[-1] = Grid[1];
	Grid[1].Remove(2);
	`log(Grid[-1][2] $ Grid[-1][3] @ Grid[1].Length @ Grid[-1].Contains(2)); // expect: ab 1 True

	// This is a key, and not the end of an array.
	Counts[5] = 1;
	Counts[Counts.Length] = 2;
	`log(Counts[1] @ Counts.Length); // expect: 2 2

	Nobody.Stock['Rope'] = 1; // warning: Accessed None 'Nobody'
	`log(Nobody.Stock.Contains('Rope') @ Nobody.Stock.Remove('Rope')); // warning: Accessed None 'Nobody' (2 times)
	// expect: False False
}

function Loops()
{
	local map<int, int> Squares;
	local int I, Key, Value, Sum;
	local float AsFloat;
	local array<int> Into;

	for (I = 0; I < 1000; I++)
		Squares[I * 7919] = I * I;
	// A loop has the entries from its start, whatever it does to the map.
	foreach Squares(Key, Value)
	{
		Squares.Remove(Key + 7919);
		if (Value % 100 != 0)
			Squares.Remove(Key);
		else
			Squares[-Key - 1] = Value;
		Sum += Value;
	}
	`log(Sum @ Squares.Length @ Squares[0] @ Squares[-79191]); // expect: 332833500 101 0 100

	foreach Squares(Into[Into.Length], AsFloat)
		if (Into.Length == 3)
			break;
	`log(Into[0] @ Into[1] @ Into[2] @ AsFloat); // expect: 0 -1 -79191 100.0000

	// As a queue.
	for (I = 0; I < 500; I++)
	{
		foreach Squares(Key)
			break;
		Squares.Remove(Key);
		Squares[I + 1] = I;
	}
	`log(Key @ Squares.Length); // expect: 399 101
}

function Churn(out int Coins)
{
	local int I;

	Coins += 1;
	for (I = 0; I < 100; I++)
		Purses["Extra" $ I].Coins = I;
	Coins += 1;
	`log(Purses["Ida"].Coins); // expect: 12
	Purses.Length = 0;
	`log(Coins); // warning: Accessed map with a missing key: "Ida"
	// expect: 0
	Coins = 5;
}

event int Main(string Params)
{
	Values();
	Places();
	Loops();
	// An argument is a key, so it outlasts any change of the map.
	Churn(Purses["Id" $ "a"].Coins);
	`log(Purses.Length @ Purses["Ida"].Coins); // expect: 1 5
	return 0;
}
