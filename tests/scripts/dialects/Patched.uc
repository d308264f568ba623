// usc run --dialect unreal227
class Patched extends Commandlet extends FExec;

struct Pair
{
	var string Key;
	var int Count;
};

enum noexport EMood { Calm, Cross };

const noexport TURNS = 4;
const MASK = {(TURNS | 1 + 2 * 4) & ~1};

var pointer<TArray<struct FThing*>*> Things;
var noedsave lazyarray<int> Numbers;
var array<Pair> Pairs;
var uint Stamp;

cppbitmask(Flags)
{
	var bool bLit;
}

static invariant final function string Asked(optional int Given, optional out float Changed)
{
	return IsValid(Given) @ IsValid(Changed);
}

function bool ComesAfter(int A, int B)
{
	return A > B;
}

function string Listed()
{
	local string Text;
	local int Number;

	foreach Numbers(Number)
		Text = Text $ Number;
	return Text;
}

event int Main(string Params)
{
	local Object Nothing;
	local float F;
	local int I, J;

	if (self)
		Log((Nothing ? "some" : "none") @ (TURNS ? "on" : "off") @ bLit); // expect: none on False
	Log(3 * {TURNS + 1}); // expect: 15
	for (I = 0, J = MASK; I < 2; I++, J--)
		F += J;
	Log(F); // expect: 23.000000
	Log(rotang(90, 45.0, 0)); // expect: 16384,8192,0
	Log(Construct<Plane>(1, Z = 2 + TURNS, 7).W @ Construct<Vector>(Y = 2).Y); // expect: 7.000000 2.000000
	Log(Asked() @ Asked(0) @ Asked(, F)); // expect: False False True False False True

	Numbers.Add(3);
	Numbers.AddUnique(1);
	Numbers.AddUnique(3);
	Numbers.Add(2);
	Log(Listed() @ Numbers.Size() @ Numbers.Find(2)); // expect: 312 3 2
	Numbers.Sort(ComesAfter);
	Numbers.Insert(1);
	Log(Listed()); // expect: 1023
	Numbers.RemoveValue(2);
	Numbers.Remove(0);
	Log(Array_Insert(Numbers, 2, 2) @ Array_Remove(Numbers, 0) @ Listed()); // expect: True True 300
	Log(Array_Size(Numbers, 1) @ Array_Size(Numbers) @ Listed()); // expect: 1 1 3
	Numbers.Empty();
	Numbers[Numbers.Size()] = 6;
	Log(Listed()); // expect: 6

	Pairs.SetSize(1);
	Pairs.Add(Construct<Pair>("b", 5));
	Log(Pairs.Find(Key, "b") @ Pairs.Find(Count, 9)); // expect: 1 -1
	return 0;
}
