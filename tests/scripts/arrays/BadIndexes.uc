// A bad index or range warns once, changes nothing, and the script goes on.
class BadIndexes extends Commandlet;

struct Stats { var int Level; structdefaultproperties { Level=5 } };

var array<int> List;
var int Slots[3];
var Vector Corners[2];

event int Main(string Params)
{
	local array<Stats> Party;
	local int Far;

	Far = 7;
	List[1] = 4;
	`log(List[Far]); // warning: Accessed array 'List' out of bounds: index 7, length 2
	// expect: 0
	List[-Far] = 1; // warning: Accessed array 'List' out of bounds: index -7, length 2
	List[-Far] += 1; // warning: index -7
	List.Insert(3, 1); // warning: does not allow inserting 1 at index 3
	List.Remove(1, 2); // warning: does not allow removing 2 at index 1
	List.Length = -Far; // warning: does not allow a length of -7
	`log(List.Length @ List[1]); // expect: 2 4

	Slots[Far] = 8; // warning: Accessed array 'Slots' out of bounds: index 7, length 3
	Corners[-Far].Y = 2; // warning: Accessed array 'Corners' out of bounds: index -7, length 2
	`log(Slots[2] @ Corners[0]); // expect: 8 0.00,2.00,0.00

	`log(Party[0].Level); // warning: Accessed array 'Party' out of bounds
	// expect: 0
	Party[2].Level += 1;
	Party.Add(1);
	`log(Party[0].Level @ Party[2].Level @ Party[3].Level); // expect: 5 6 5
	return 0;
}
