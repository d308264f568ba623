// Operands are evaluated left to right, even where a later one changes a variable that an earlier one read.
class EvaluationOrder extends Commandlet;

var int Total;

function int Bump(out int N) { return ++N; }
function int Raise() { Total += 100; return 1; }
function string Pair(int A, int B) { return A @ B; }

event int Main(string Params)
{
	local int I;
	local array<int> A;
	local string S;
	local Vector V;

	I = 1;
	`log(I + Bump(I) * 10); // expect: 21
	`log(Pair(I, I++) @ I); // expect: 2 2 3
	I = I++;
	`log(I); // expect: 3
	A[I++] = I;
	`log(A.Length @ A[3]); // expect: 4 4
	A[I] = Bump(I);
	`log(A[4] @ A.Length + A.AddItem(0)); // expect: 5 10
	`log(Total + Raise()); // expect: 1
	Total += Raise();
	`log(Total); // expect: 201
	S = "a";
	S $= S $ (S $= "b");
	`log(S); // expect: abaab
	V = vect(1, 2, 3);
	V = V cross vect(0, 0, 1) + V;
	`log(V); // expect: 3.00,1.00,3.00
	return 0;
}
