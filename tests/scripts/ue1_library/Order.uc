// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Order extends Commandlet;

struct Row { var int Cells[3]; };

var int G;
var int Slots[4];
var Row Rows[3];
var array<int> List;
var string Trace;
var Order Other;

function int Say(int I) { Trace = Trace $ I; return I; }
function Order Me(int I) { Say(I); return Self; }
function int SetG(int V) { G = V; return V; }
function int Retarget() { Other = Self; return 1; }
function int Bump(out int I) { return ++I; }
function Row MakeRow(out int I) { local Row R; R.Cells[1] = 4; R.Cells[2] = 5; I++; return R; }
function string Traced() { local string S; S = Trace; Trace = ""; return S; }

event int Main(string Params)
{
	local int I;
	local Order D;

	// An index comes before its array, and a place before the value that it gets.
	Me(1).Slots[Say(2)] = Say(3);
	Log(Traced()); // expect: 213
	I = Me(0).Rows[Say(1)].Cells[Say(2)];
	Log(Traced()); // expect: 210
	List.Length = 3;
	Me(1).List[Say(2)] += Say(3);
	Log(Traced()); // expect: 213
	Me(1).List.Insert(Say(2), Say(3));
	Log(Traced()); // expect: 123
	I = 0;
	Rows[I++].Cells[I++] = 7;
	Log(Rows[0].Cells[1] @ Rows[1].Cells[0]); // expect: 0 7
	I = 1;
	Log(MakeRow(I).Cells[I] @ I); // expect: 4 2
	D = new class'Order';
	Other = D;
	Other.Slots[Retarget()] = 77;
	Log(D.Slots[1] @ Slots[1]); // expect: 0 77

	// Operands go from left to right, but `+=` reads its target last.
	G = 1;
	Log(G + SetG(5)); // expect: 6
	G = 1;
	G += SetG(5);
	I = 1;
	I = I + Bump(I) * I;
	Log(G @ I); // expect: 10 5
	I = I++;
	Slots[I - 5] = I++;
	Log(I @ Slots[0] @ Slots[1]); // expect: 6 5 77

	// Falling into a case evaluates its value.
	switch (Say(2))
	{
		case Say(1):
		case Say(2):
			Say(0);
		case Say(3):
			break;
		case Say(4):
	}
	Log(Traced()); // expect: 21203
	return 0;
}
