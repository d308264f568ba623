// usc run --dialect usc
class NestedArrays extends Commandlet;

// Machine code copies it in parts, and the wide ones come before the array.
struct Ledger
{
	var int64 Id;
	var double Worth;
	var array<int> Pages;
};

var Ledger Books;
var array<array<int>> Grid;
var array<array<array<string>>> Cube;
var array<map<name, array<class<Object>>>> Deep;
var array<int> Rows[2];

function Grow(out array<int> Row)
{
	Grid.Length = 100;
	Row.AddItem(9);
}

function int Longer(array<int> A, array<int> B)
{
	return A.Length - B.Length;
}

event int Main(string Params)
{
	local array<array<int>> Copy;
	local array<int> Row;
	local int Cell, At;
	local name Kind;
	local Ledger Own;

	`log(Grid.Length @ Grid[0][1] @ Grid[1].Length @ Grid[2][0] @ Grid[3][1] @ Rows[1][0]); // expect: 4 2 0 3 5 6
	Copy = Grid;
	Grid[0][0] = 7;
	Grid[1].AddItem(4);
	Grid.AddItem(Grid[0]);
	Grid[4][1] = 8;
	`log(Copy[0][0] @ Copy[1].Length @ Grid[0][1] @ Grid[4][0] @ Grid.Find(Copy[2])); // expect: 1 0 2 7 2

	Grow(Grid[0]);
	Grid.Length = 3;
	Copy = Grid;
	Grid.Sort(Longer);
	foreach Grid(Row)
		`log(Row.Length @ Row[0]);
	// expect: 3 7
	// expect: 1 4
	// expect: 1 3

	Cube[1][2][3] = "far";
	Deep[1]['Kinds'].AddItem(Class);
	Rows[0] = Rows[1];
	Rows[0][0]++;
	`log(Cube[1][2].Length @ Cube[0].Length @ Deep[1]['Kinds'][0] @ Rows[0][0] @ Rows[1][0]); // expect: 4 0 NestedArrays 7 6
	foreach Grid[0](Cell, At)
		`log(At @ Cell);
	// expect: 0 7
	// expect: 1 2
	// expect: 2 9
	At = 1;
	foreach Deep[At++](Kind)
		`log(Kind @ At); // expect: Kinds 2

	Own = Books;
	Own.Pages[0] = 2;
	`log(Own.Id @ Own.Worth @ Own.Pages[0] @ Books.Pages[0]); // expect: 5000000000 0.5 2 1
	`log(Grid[1][5]); // warning: Accessed array 'Grid' out of bounds: index 5, length 1
	// expect: 0
	return 0;
}

defaultproperties
{
	Grid=((1, 2), (), (3))
	Grid.Add((4, 5))
	Rows[1]=(6)
	Books=(Id=5000000000, Worth=0.5, Pages=(1))
}
