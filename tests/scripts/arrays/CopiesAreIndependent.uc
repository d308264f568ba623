// Copies share a buffer until one of them writes. No way of writing may show through to the other.
class CopiesAreIndependent extends Commandlet;

struct Shelf { var array<int> Items; var string Label; };
struct Tree { var int Value; var array<Tree> Branches; };

var array<int> Kept;

function string Show(array<int> List)
{
	local string Text;
	local int Item;

	foreach List(Item)
		Text $= Item;
	return "[" $ Text $ "]";
}

function Clobber(array<int> Copy)
{
	Kept[0] = 9;
	`log(Show(Copy));
}

delegate int Order(int A, int B);
function int Downwards(int A, int B) { return A - B; }

event int Main(string Params)
{
	local array<int> A, B;
	local array<Shelf> Shelves, Others;
	local Tree Root;

	A[0] = 1; A[1] = 2; A[2] = 3;
	B = A; B.AddItem(4); A.AddItem(5);
	`log(Show(A) @ Show(B)); // expect: [1235] [1234]
	B = A; B.Length = 1; B.Length = 3;
	`log(Show(A) @ Show(B)); // expect: [1235] [100]
	B = A; B.Remove(0, 1); A.RemoveItem(3);
	`log(Show(A) @ Show(B)); // expect: [125] [235]
	B = A; B.Sort(Downwards); A[1]++;
	`log(Show(A) @ Show(B)); // expect: [135] [521]

	// An emptied array keeps its buffer, which its copy must not get.
	A.Length = 0; B = A; A.AddItem(7); B.AddItem(8);
	`log(Show(A) @ Show(B)); // expect: [7] [8]

	Kept = A;
	Clobber(Kept); // expect: [7]

	Shelves[0].Items[0] = 1;
	Shelves[1].Items.AddItem(2);
	Shelves[1].Items.Length = 0;
	Others = Shelves;
	Others[0].Items[0] = 3;
	Others[1].Items.AddItem(4);
	Shelves[1].Items.AddItem(5);
	`log(Show(Shelves[0].Items) @ Show(Shelves[1].Items)); // expect: [1] [5]
	`log(Show(Others[0].Items) @ Show(Others[1].Items)); // expect: [3] [4]

	// A value that is put inside itself is a copy, and makes no ring.
	Root.Value = 1;
	Root.Branches.AddItem(Root);
	Root.Branches[0].Branches.AddItem(Root);
	Root.Value = 2;
	Root = Root.Branches[0];
	`log(Root.Value @ Root.Branches.Length @ Root.Branches[0].Branches[0].Branches.Length); // expect: 1 1 0
	return 0;
}
