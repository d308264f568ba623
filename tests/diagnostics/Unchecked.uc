// usc check --message-format short
class Unchecked extends Actor;

struct Slot
{
	var int Count;
	var Actor Held;
	var array<int> Marks;
};

var array<Slot> Slots;
var map<name, int> Counts;

function Ring();

function Wrong(Actor Other)
{
	local Slot Item;
	local map<int, int> Table;

	GotoState('Wating');
	GotoState('Waiting', 'Agian');
	SetTimer(1, false, 'Rnig');
	Other.ClearTimer('Missing');
	Disable('Tik');
	if (IsInState('Asleep') || GetStateName() == 'Awake')
		Counts = Table;
	Table = 0;
	foreach Slots(Item)
		Item.Count = 0;
	foreach Slots(Item)
	{
		if (Item.Count > 0)
			Item.Count--;
	}
	foreach Slots(Item)
		Item.Marks.AddItem(1);
}

function int Correct(Actor Other)
{
	local Slot Item;
	local int I;

	GotoState('Waiting', 'Again');
	GotoState('Auto');
	GotoState('');
	Other.GotoState('Waiting');
	SetTimer(1, false, 'OnlyInState');
	Other.SetTimer(1, false, 'Ring', self);
	Disable('Tick');
	foreach Slots(Item, I)
	{
		Item.Count = 0;
		Slots[I] = Item;
	}
	foreach Slots(Item)
		Item.Held.Tag = 'Seen';
	foreach Slots(Item)
	{
		Item.Count++;
		break;
	}
	return Item.Count;
}

state Waiting
{
	function OnlyInState();
Again:
}
