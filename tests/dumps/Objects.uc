class Objects extends Object;

enum EMood { MOOD_Calm, MOOD_Wild };

struct Pair
{
	var int Left, Right;

	structdefaultproperties
	{
		Right=1
	}
};

var instanced Objects Next;
var Pair Sides[2];
var EMood Mood;

delegate OnChange();
function Changed();
final function Settle();

function Use(Object Other, delegate<OnChange> Handler)
{
	Next.Sides[1].Left = default.Sides[0].Right;
	Next = Objects(Other.Outer);
	Next = new(self, string(Other.Name)) class'Objects';
	Other = Other.Class;
	Other = enum'EMood';
	Other = Objects'Props.Barrel';
	Mood = MOOD_Wild;
	if (Sides[0] != Sides[1] || Handler == OnChange)
		Other = None;
	OnChange = Changed;
	OnChange();
	Handler();
	Next.Changed();
	Next.Settle();
}

defaultproperties
{
	Begin Object Class=Objects Name=First
		Mood=MOOD_Wild
	End Object
	Next=First
}
