// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class OutCopies extends Commandlet;

struct Pair { var int A, B; var string Label; };

var int G;
var int Slots[3];
var string Text;
var array<int> List;
var Pair Both;
var OutCopies Other;

function int Watch(out int A) { A = 5; A += G; G = 7; return A; }
function Ignore(out int A) { G = 7; }
function Fill(out int A, out int B) { A = 1; B = 2; }
function Whole(out Pair P, out int N) { P.A = 1; P.B = 2; P.Label $= "!"; N = 3; }
function int Sum(out int A, int B) { return 10 * A + B; }
function int SetG(int V) { G = V; return V; }
function int Give(out int A) { A = 4; return 9; }
function float GiveFloat(out int A) { A = 4; return 9; }
function byte GiveByte(out int A) { A = 4; return 9; }
function string GiveText(out string S) { S $= "out"; return "result" $ S; }
function Vector GiveVector(out float F) { F = 4; return vect(9,9,9); }
function int Bump(out int A) { A += 9; return A; }
function int Lengthen(out array<int> A) { A.Length = A.Length + 1; A[0]++; return List.Length; }
function int SetSlot(out int A[3]) { A[1] = 4; return Slots[1]; }
function Retarget(out int A) { Other = Self; A = 8; }
function int Pass(out int A) { A = 1; return Watch(A); }
function Recurse(out int A, int N) { A += 1; if (N > 0) Recurse(G, N - 1); }
function Maybe(optional out int A, optional out int B) { A += 1; B += 2; }

event int Main(string Params)
{
	local int I, J, Fixed[3];
	local array<int> Own;
	local string S;
	local Vector V, W;
	local OutCopies D;

	// The variable does not change until the call returns, and then it always does.
	G = 1;
	Log(Watch(G) @ G); // expect: 6 6
	G = 1;
	Ignore(G);
	Log(G); // expect: 1
	G = 0;
	Log(Pass(G) @ G); // expect: 5 5
	G = 0;
	Recurse(G, 3);
	Log(G); // expect: 1
	Log(Lengthen(List) @ Lengthen(List) @ List.Length @ List[0] @ SetSlot(Slots) @ Slots[1]); // expect: 0 1 2 2 0 4

	// The last argument is stored first.
	Fill(I, I);
	Whole(Both, Both.A);
	Log(I @ Both.A @ Both.B @ Both.Label); // expect: 1 1 2 !
	I = 0;
	Maybe(I, I);
	Maybe(, J);
	Log(I @ J); // expect: 1 2

	// An argument is read, and its place found, before the next is evaluated.
	G = 1;
	I = 1;
	Log(Sum(G, SetG(6)) @ G @ Sum(I, I++) @ I); // expect: 16 1 11 1
	D = new class'OutCopies';
	Other = D;
	G = 0;
	Retarget(Other.G);
	Log(D.G @ G); // expect: 8 0
	I = 0;
	Fill(Fixed[I], I);
	Log(Fixed[0] @ Fixed[2] @ I); // expect: 1 0 2

	// A result goes into its target first, unless something is done with it on the way.
	I = Give(I);
	G = Give(G);
	D.G = D.Give(D.G);
	Own.Length = 1;
	Own[0] = Give(Own[0]);
	S = GiveText(S);
	V = GiveVector(V.Y);
	Log(I @ G @ D.G @ Own[0] @ S @ V); // expect: 4 4 4 4 out 9.000000,4.000000,9.000000
	I = GiveFloat(I);
	J = GiveByte(J);
	G = Give(G) + 0;
	S = GiveText(Text);
	Log(I @ J @ G @ S @ Text); // expect: 9 9 9 resultout out
	I = 1;
	I += Give(I);
	Log(I); // expect: 13

	// An argument that leads nowhere warns once, and the function works on a zero.
	D = None;
	I = Bump(D.G); // warning: Accessed None 'D'
	J = Bump(Own[3]); // warning: index 3, length 1
	Log(I @ J @ Own.Length); // expect: 9 9 1
	I = Bump(Fixed[J]); // warning: index 9, length 3
	Log(I @ Fixed[2]); // expect: 9 9
	G = 3;
	J = D.Give(G); // warning: Accessed None 'D'
	I = 1 + D.Give(G); // warning: Accessed None 'D'
	Log(I @ J @ G); // expect: 1 0 3

	// A native writes to the variables themselves, in order.
	GetAxes(rot(0,0,0), V, V, W);
	Log(V); // expect: 0.000000,1.000000,0.000000
	return 0;
}
