// usc run --dialect usc
class MapKeys extends Commandlet;

enum ESide { SIDE_Left, SIDE_Right };

struct Cell { var int X, Y; };
struct Address
{
	var byte Floor;
	var string Street;
	var Cell Spot;
	var Object Owner;
	var string Town;
};
struct Holder { var map<string, array<int>> Lists; };

function Cell At(int X, int Y)
{
	local Cell Made;

	Made.X = X;
	Made.Y = Y;
	return Made;
}

event int Main(string Params)
{
	local map<int64, int> Ids;
	local map<ESide, bool> Sides;
	local map<bool, byte> Truths;
	local map<string, int> Texts;
	local map<Object, int> Objects;
	local map<class<Object>, int> Classes;
	local map<Cell, int> Cells;
	local map<Address, int> Addresses;
	local Address Home;
	local Holder One, Other;
	local Object Key;
	local string Long;
	local int I, Sum;

	Ids[1] = 1;
	Ids[0x100000001] = 2;
	Sides[SIDE_Right] = true;
	Truths[true] = 255;
	Truths[1 < 2]++;
	`log(Ids[1] @ Ids[4294967297] @ Sides.Contains(SIDE_Left) @ Sides[SIDE_Right] @ Truths[true]); // expect: 1 2 False True 0

	// Each length is read in a way of its own.
	for (I = 0; I < 40; I++)
	{
		Texts[Long] = I;
		Long $= Chr(97 + I % 26);
	}
	for (I = 0; I < 40; I++)
		Sum += Texts[Mid("é" $ Long, 1, I)];
	Texts["café"] = 1;
	`log(Sum @ Texts["caf" $ Chr(233)] @ Texts.Contains("ABC") @ Texts.Contains("abc")); // expect: 780 1 False True

	// A map keeps its keys alive.
	for (I = 0; I < 50; I++)
		Objects[new class'MapKeys'] = I;
	Objects[None] = -1;
	Sum = 0;
	foreach Objects(Key)
		Sum += Objects[Key];
	Classes[Class] = 3;
	`log(Sum @ Classes[class'MapKeys'] @ Classes.Contains(class'Object')); // expect: 1224 3 False

	Cells[At(1, 2)] = 12;
	Cells[At(2, 1)] = 21;
	Home.Street = "High" $ Params;
	Home.Owner = self;
	Addresses[Home] = 1;
	Home.Town = "Ely";
	Addresses[Home] = 2;
	Home.Spot.Y = 1;
	`log(Cells[At(1, 2)] @ Cells.Length @ Addresses.Contains(Home)); // expect: 12 2 False
	Home.Spot.Y = 0;
	Home.Street = Left("Highway", 4);
	`log(Addresses[Home] @ Addresses.Remove(Home) @ Addresses.Length); // expect: 2 True 1

	// Equal maps have equal entries, in any order.
	One.Lists["a"].AddItem(1);
	One.Lists["b"].AddItem(2);
	Other.Lists["b"].AddItem(2);
	`log(One == Other); // expect: False
	Other.Lists["a"].AddItem(1);
	`log(One == Other); // expect: True
	Other.Lists["a"][0] = 3;
	`log(One == Other); // expect: False
	return 0;
}
