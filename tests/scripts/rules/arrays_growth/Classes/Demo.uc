// Rule: writing past the end grows a dynamic array with zeros; reading past the end warns, gives zero and does not grow it.
class Demo extends Commandlet;

function Show(array<int> List)
{
	local string S;
	local int Item;

	foreach List(Item)
	{
		S @= Item;
	}
	`log(List.Length $ ":" $ S);
}

event int Main(string Params)
{
	local array<int> A, B;
	local array<string> Words;

	Show(A);
	A[3] = 7;
	Show(A);
	`log(A[10] @ A.Length); // warning: out of bounds
	A[A.Length] = 9;
	B = A;
	B[0] = 1;
	Show(A);
	Show(B);
	B.Length = 2;
	B.Length = 4;
	Show(B);
	Words[1] = "b";
	`log("[" $ Words[0] $ "][" $ Words[1] $ "][" $ Words[2] $ "]" @ Words.Length); // warning: out of bounds
	return 0;
}
