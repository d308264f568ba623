class Demo extends Commandlet config(Game);

enum ESide { SIDE_Left, SIDE_Right };
struct Cell { var int X, Y; };

var config map<string, int> Prices, Limits;
var config array<array<int>> Rows, Whole;
var config int64 Id;
var config double Ratio;
var map<Cell, array<name>> Loot;
var map<ESide, Cell> Doors;
var map<name, map<int64, double>> Odds;

event int Main(string Params)
{
	`log(GetPropertyText("Prices")); // expect: (("Rope",2),("Lamp oil",3),("Axe",9))
	`log(GetPropertyText("Limits")); // expect: (("Dogs",1),("Guards",4),("Town cats",12))
	`log(GetPropertyText("Rows") @ GetPropertyText("Whole") @ Id @ Ratio); // expect: ((1,2),(3)) ((1),(2,3)) 76561197960287930 0.1
	`log(GetPropertyText("Loot")); // expect: (((X=1,Y=2),("Key","Coin")),((X=0,Y=3),()))
	`log(GetPropertyText("Doors")); // expect: ((SIDE_Right,(X=5,Y=6)),(SIDE_Left,(X=0,Y=0)))
	`log(GetPropertyText("Odds")); // expect: (("Dice",((6,0.1),(4294967296,1e-30))),("Old coin",()))

	SetPropertyText("Loot", GetPropertyText("Loot"));
	SetPropertyText("Odds", "(Cards=((52, 0.25)))");
	`log(GetPropertyText("Loot") @ Odds.Length @ Odds['Cards'][52]); // expect: (((X=1,Y=2),("Key","Coin")),((X=0,Y=3),())) 1 0.25
	SetPropertyText("Doors", "((SIDE_Up, (X=1)), (SIDE_Left, (Y=2)))");
	`log(GetPropertyText("Doors")); // expect: ((SIDE_Left,(X=0,Y=2)))
	return 0;
}

defaultproperties
{
	Prices=(Dropped=1)
	Limits["Dogs"]=1
	Loot=(((X=1, Y=2), (Key, Coin)), ((Y=3), ()))
	Doors=((SIDE_Right, (X=5)), (SIDE_Left))
	Doors[SIDE_Right].Y=6
	Odds=(Dice=((6, 0.1), (4294967296, 1e-30)))
	Odds['Old coin']=()
}
