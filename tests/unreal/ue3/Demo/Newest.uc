class Newest extends Later
	implements(Usable);

struct Entry
{
	var int Key;

	structdefaultproperties
	{
		Key=-1
	}
};

var bool bFirst;
var array<Entry> Entries;
var bool bSecond;
var Lamp Light;
var delegate<OnDone> Other;

delegate int Compare(int A, int B);

function Use();

function int Arrays(out int Item, optional int Index = 2)
{
	Queue.Add(1);
	Queue.AddItem(1);
	Queue.InsertItem(0, 1);
	Queue.RemoveItem(1);
	Queue.Sort(Compare);
	foreach Queue(Item, Index)
		Entries[Index].Key = bOpen ? Queue.Find(1) : Entries.Find('Key', 1);
	return Index;
}

function References()
{
	local Usable Thing;

	Thing = self;
	Thing.Use();
	bFirst = OnDone == Other && OnDone != None;
	bSecond = OnDone == Finish && OnDone != Finish;
}

state Counting
{
	local int Rounds;

Begin:
	Rounds++;
}

defaultproperties
{
	Begin Object Class=Lamp Name=Bulb
		Brightness=0.5
	End Object
	Light=Bulb
	Entries.Add(())
}
