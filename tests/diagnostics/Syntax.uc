class Syntax extends Object;

var int Count
var float 3D;
struct Pair { var int A var int B; };

function Twice()() {}

function F(int N)
{
	N = (N + 2;
	N = N * ;
	N = Max(N 3);
	if (N = 1)
	{
		Count = "still checked";
	}
	N++
	Twice();
}

function Unclosed()
{
	Count = 1;

function int Last() { return Count; }
