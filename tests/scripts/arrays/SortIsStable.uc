// Sort keeps equal elements in order, and survives a comparer that changes the array or contradicts itself.
class SortIsStable extends Commandlet;

struct Entry { var int Key; var string Text; };

var array<Entry> Entries;

delegate int Order(Entry A, Entry B);
function int ByKey(Entry A, Entry B) { return A.Key > B.Key ? -1 : 0; }

function int Hostile(Entry A, Entry B)
{
	Entries.Length = 0;
	return -1;
}

function string Texts()
{
	local Entry E;
	local string Text;

	foreach Entries(E)
		Text $= E.Text;
	return Text;
}

event int Main(string Params)
{
	local int I;

	for (I = 0; I < 9; I++)
	{
		Entries[I].Key = (I * 5) % 3;
		Entries[I].Text = Chr(97 + I);
	}
	Entries.Sort(ByKey);
	`log(Texts()); // expect: adgcfibeh
	Entries.Sort(Hostile);
	`log(Texts()); // expect: hebifcgda
	return 0;
}
