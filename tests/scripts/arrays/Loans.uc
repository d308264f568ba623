// usc run --dialect usc
// An array that is passed by value is only lent, which no script may be able to tell.
class Loans extends Commandlet;

struct Bag
{
	var int Size;
	var array<int> Coins;
	var array<string> Notes;
};

var array<int> Items, Kept;
var array<Bag> Bags;
var Bag Own;
var map<name, int> Stock, KeptStock;
var Loans Nobody;

// A singular function is never inlined.
singular function int First(array<int> List) { return List[0]; }
function int InlinedFirst(array<int> List) { return List[0]; }
singular function Keep(array<int> List) { Kept = List; }
function InlinedKeep(array<int> List) { Kept = List; }
singular function array<int> Same(array<int> List) { return List; }
singular function array<int> CoinsOf(Bag Given) { return Given.Coins; }
singular function KeepStock(map<name, int> Given) { KeptStock = Given; }
singular function int Count(map<name, int> Given) { return Given.Length; }
singular function int Change(array<int> List) { List[0] = 99; return List[0]; }
singular function KeepOriginal(array<int> List) { Kept = Items; }
singular function int DropBags(array<int> List) { Bags.Length = 0; return List[0]; }
singular function int Shorten(array<int> List) { Items.Length = 1; return List.Length; }

function int WriteOriginal(array<int> List)
{
	Items[0]++;
	return List[0];
}

// The inner loan must not end the outer one.
function int Nested(array<int> List, int Depth)
{
	if (Depth > 0)
		Nested(Items, Depth - 1);
	if (Depth == 1)
		Items[0] += 10;
	return List[0];
}

function int Twice(array<int> One, array<int> Other)
{
	First(One);
	One[0] = 7;
	return Other[0];
}

function int Loud() { `log("evaluated"); return 0; }
function int Pick(array<int> List, int Index) { return Index < 0 ? Pick(List, 0) : List[Index]; }

function Reset()
{
	Items.Length = 0;
	Items.AddItem(1);
	Items.AddItem(2);
}

function ThroughAReference(out array<int> List)
{
	Keep(List);
	List[0] = 5;
	First(List);
	List[0]++;
}

event int Main(string Params)
{
	local array<int> Mine, Got;

	Reset();
	Items[1] = First(Items) + InlinedFirst(Items) + 1;
	`log(Items[0] @ Items[1]); // expect: 1 3
	Keep(Items);
	Items[0] = 4;
	`log(Kept[0]); // expect: 1
	InlinedKeep(Items);
	Items[0] = 5;
	`log(Kept[0]); // expect: 4
	Got = Same(Items);
	Items[0] = 6;
	`log(Got[0]); // expect: 5
	KeepOriginal(Items);
	Items[0] = 7;
	`log(Kept[0]); // expect: 6
	`log(Change(Items) @ Items[0]); // expect: 99 7
	`log(WriteOriginal(Items) @ Items[0]); // expect: 7 8
	`log(Nested(Items, 2) @ Items[0]); // expect: 8 18
	`log(Twice(Items, Items) @ Items[0]); // expect: 18 18
	`log(Shorten(Items) @ Items.Length); // expect: 2 1
	Items.Add(1);
	`log(Items[1]); // expect: 0

	// A copy from before the call is still there after it.
	Mine.AddItem(1);
	Got = Mine;
	First(Mine);
	Mine[0] = 2;
	`log(Got[0]); // expect: 1
	Mine = Same(Mine);
	Got = Same(Mine);
	Mine[0] = 3;
	`log(Got[0] @ Mine[0]); // expect: 2 3

	Own.Coins.AddItem(1);
	Own.Notes.AddItem("note");
	Got = CoinsOf(Own);
	Own.Coins[0] = 2;
	`log(Got[0] @ Own.Notes[0]); // expect: 1 note

	Bags.AddItem(Own);
	Bags[0].Coins[0] = 3;
	ThroughAReference(Bags[0].Coins);
	`log(Kept[0] @ Bags[0].Coins[0] @ Own.Coins[0]); // expect: 3 6 2
	`log(DropBags(Bags[0].Coins) @ Bags.Length); // expect: 6 0

	Stock['Apple'] = 1;
	Stock['Pear'] = Count(Stock);
	KeepStock(Stock);
	Stock['Apple'] = 2;
	`log(KeptStock['Apple'] @ KeptStock['Pear']); // expect: 1 1

	Got = CoinsOf(Nobody.Own); // warning: Accessed None 'Nobody'
	Got = CoinsOf(Bags[3]); // warning: out of bounds
	`log(Got.Length); // expect: 0
	`log(Nobody.Pick(Items, Loud())); // warning: Accessed None 'Nobody'
	// expect: 0
	return 0;
}
