// Several operations become one instruction.
class Fusing extends Object;

var array<int> Items;

function int Counted(int N)
{
	local int I, Total;

	for (I = 0; I < N; I++)
		Total += I;
	return Total;
}

function int Compared(int N, float X, Object O)
{
	if (N >= 10 && !(X < 0.5) || O == None)
		return 1;
	return 2;
}

function int Rotated(int N) { return (N << 5) | (N >>> 27); }
function int Character(string S, int I) { return Asc(Mid(S, I, 1)); }
function Appended(int N) { Items[Items.Length] = N; }
