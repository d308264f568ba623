class Code extends Base;

native function Hook(int Number);

function Values()
{
	local Vector V;
	local Rotator R;
	local name N;
	local string S;
	local byte B;

	Count = 0 + 1 + 2 + Limit;
	Ratio = 1 / 2;
	B = 5;
	V = vect(1, 2, 3);
	R = rot(4, 5, 6);
	N = 'Door';
	S = "€" $ V $ R $ N $ B $ Mood;
	Log(S);
	bOpen = true && !false;
	Friend = None;
	Kind = class<Base>(Friend.Kind.default.Friend.Outer);
	Friend = Code(Friend);
	Friend = new(self) class'Base';
}

function Variables()
{
	Slots[1] = Friend.Slots[2];
	Queue[0] = Queue.Length;
	Queue.Length = 4;
	Queue.Insert(0, 1);
	Queue.Remove(0, 1);
	Worn.bShiny = Friend.bOpen;
	Count = default.Count + Kind.static.Twice(Friend.Limit);
	bOpen = Worn == Friend.Worn && Worn != Friend.Worn;
}

function string Greet(optional int Times, optional bool bLoudly)
{
	local Base Found;

	Friend.Greet(, true);
	for (Times = 0; Times < 3; Times++)
	{
		if (bLoudly)
			continue;
		else
			break;
	}
	do
	{
		assert(bOpen);
	} until (bLoudly);
	switch (Count)
	{
		case 1:
			break;
	}
	foreach AllObjects(class'Base', Found)
	{
		if (bOpen)
			continue;
		return Super.Greet(Times);
	}
	return "";
}

defaultproperties
{
	Count=3
	Worn=(bShiny=True)
}
