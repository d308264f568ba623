// Each round takes the only reference to an object out of one place and puts it in another, in every way there is.
class MovesDuringACollection extends Commandlet;

struct Pair
{
	var string Label;
	var MovesDuringACollection Held;
};

var array<MovesDuringACollection> Queue;
var MovesDuringACollection Next;
var Pair Slot;
var string Text;

event int Main(string Params)
{
	local MovesDuringACollection Taken;
	local Pair Empty;
	local int I, Total;

	for (I = 0; I < 600; I++)
	{
		Taken = new Class;
		Taken.Next = new Class;
		Taken.Slot.Held = new Class;
		Taken.Slot.Held.Text = "x" $ (I % 10);
		Queue.AddItem(Taken);
	}
	for (I = 0; I < 1200; I++)
	{
		Taken = new Class;
		Taken.Next = Queue[Queue.Length - 1].Next;
		Queue[Queue.Length - 1].Next = None;
		Taken.Slot = Queue[Queue.Length - 1].Slot;
		Queue[Queue.Length - 1].Slot = Empty;
		Queue.Length = Queue.Length - 1;
		Queue.InsertItem(0, Taken);
		Taken = Queue[300];
		Queue.Remove(300, 1);
		Queue.AddItem(Taken);
	}
	foreach Queue(Taken)
	{
		Total += int(Mid(Taken.Slot.Held.Text, 1)) + Len(Taken.Next.Text);
	}
	`log(Total); // expect: 2700
	return 0;
}
