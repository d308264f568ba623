// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Ranges extends Commandlet;

struct Holder { var int N; var array<int> Inner; };

var array<int> List;
var array<Holder> Holders;

function string Shown()
{
	local int I;
	local string S;

	for (I = 0; I < List.Length; I++)
		S = S $ List[I];
	List.Length = 3;
	for (I = 0; I < 3; I++)
		List[I] = I + 1;
	return "[" $ S $ "]";
}

function string Removed(int Index, int Count)
{
	List.Remove(Index, Count); // warning: does not allow removing (5 times)
	return Shown();
}

function string Inserted(int Index, int Count)
{
	List.Insert(Index, Count); // warning: does not allow inserting (3 times)
	return Shown();
}

event int Main(string Params)
{
	local array<Holder> Copy;
	local int I;

	Shown();
	Log(Removed(-2, 1) @ Removed(-1, 4) @ Removed(1, 4) @ Removed(3, 1) @ Removed(1, -1) @ Removed(7, 0) @ Removed(1, 2)); // expect: [23] [] [1] [123] [123] [123] [1]
	Log(Inserted(-2, 1) @ Inserted(5, 2) @ Inserted(1, -1) @ Inserted(7, 0) @ Inserted(3, 1)); // expect: [0123] [12300] [123] [123] [1230]

	// Only Length and Insert make an array longer.
	List[List.Length] = 4; // warning: UE1 does not grow an array
	List[5] += 2; // warning: index 5, length 3
	List[3]++; // warning: index 3, length 3
	Holders[0].N = 1; // warning: index 0, length 0
	Holders[0].Inner.Length = 1; // warning: index 0, length 0
	List.Length = -1; // warning: a length of -1
	Log(Shown() @ Holders.Length); // expect: [123] 0

	// An array that is assigned to itself is emptied, but not one that is assigned a copy of itself.
	Holders.Length = 2;
	Holders[0].N = 7;
	Holders[0].Inner = List;
	Holders[1] = Holders[0];
	Copy = Holders;
	Holders[1] = Copy[1];
	Holders[I] = Holders[0]; // warning: assigned to itself
	Self.List = List; // warning: assigned to itself
	Log(Holders[0].N @ Holders[0].Inner.Length @ Holders[1].Inner.Length @ Copy[0].Inner.Length @ List.Length); // expect: 7 0 3 3 0
	Copy = Copy; // warning: assigned to itself
	Log(Copy.Length @ Holders.Length); // expect: 0 2
	return 0;
}
