// An out argument into a dynamic array is an index, so it follows the array as that grows, shrinks or is replaced.
class OutSurvivesResize extends Commandlet;

struct Row { var array<int> Cells; var int Fixed[2]; };

var array<int> List;
var array<Row> Rows;
var OutSurvivesResize Other;

function Grow(out int Cell)
{
	List.Length = 5000;
	Cell += 1;
	`log(List[1]);
}

function Shrink(out int Cell)
{
	List.Length = 0;
	`log(Cell); // warning: out of bounds: index 1, length 0
	Cell = 3;
}

function Deep(out Row Whole, int At)
{
	Twice(Whole.Cells[At], Whole.Fixed[At]);
}

function Twice(out int Cell, out int Fixed)
{
	local array<Row> Before;

	Before = Rows;
	Rows.Length = 300;
	Cell = 6;
	Fixed = 7;
	`log(Before[2].Cells.Length @ Before[2].Fixed[1]);
}

function Abandon(out array<int> Far)
{
	local int I;

	Other = None;
	for (I = 0; I < 100; I++)
		Far.AddItem(Len(string(I)));
	`log(Far.Length @ Far[99]);
}

function Alias(out int A, out int B)
{
	A = 1;
	B += 1;
	`log(A);
}

event int Main(string Params)
{
	local int N;

	List[1] = 10;
	Grow(List[1]); // expect: 11
	Shrink(List[1]); // expect: 0
	`log(List.Length @ List[1]); // expect: 2 3

	Rows.Length = 3;
	Deep(Rows[2], 1); // expect: 0 0
	`log(Rows[2].Cells[1] @ Rows[2].Fixed[1]); // expect: 6 7

	Other = new class'OutSurvivesResize';
	Abandon(Other.List); // expect: 100 2

	Alias(N, N); // expect: 2
	Alias(List[0], List[0]); // expect: 2
	Alias(Other.List[0], N); // warning: Accessed None 'Other'
	// expect: 0
	return 0;
}
