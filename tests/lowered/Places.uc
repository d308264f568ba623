// A variable, member or element is reached in as few instructions as its path allows.
class Places extends Object;

struct Unit
{
	var vector Position;
	var int Health;
	var array<int> Wounds;
};

var int Count, Ammo[4];
var Places Next;
var array<Unit> Units;
var array<Object> Targets;

function int Variables() { Next.Next = self; return Count + Next.Count; }
function Fixed(int I) { Ammo[I] = Ammo[2]; }
function float Member(int I) { return Units[I].Position.Y; }
function Nested(int I, int J) { Units[I].Wounds[J] += 1; }
function Traced(int I) { Targets[I] = self; }
function array<int> Shared(int I) { return Units[I].Wounds; }

function int InTheFrame(int I)
{
	local vector V;
	local int Table[3];

	V.Z = 1;
	return Table[I] + Table[1];
}
