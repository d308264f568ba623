// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Texts extends Commandlet;

function string Parts(int Start)
{
	local int Count;
	local string S;

	for (Count = -4; Count < 4; Count++)
		S = S $ Mid("abcd", Start, Count) $ "|";
	return S $ "[" $ Mid("abcd", Start) $ "]";
}

event int Main(string Params)
{
	local string S;
	local int I;

	Log(Parts(-1) @ Parts(0)); // expect: ||||||||[] abcd|abcd|abcd|abcd||a|ab|abc|[abcd]
	Log(Parts(2) @ Parts(4)); // expect: cd|cd||||c|cd|cd|[cd] ||||||||[]
	S = "x";
	for (I = 0; I < 17; I++)
		S = S $ S;
	Log(Len(Mid(S, 1)) @ Len(Mid(S, 70000)) @ Len(Mid(S, 5, 100000)) @ Len(Left(S, 100000))); // expect: 65535 61072 100000 100000

	// Only ASCII letters have a case.
	Log(Asc(Caps(Chr(233))) @ Asc(Locs(Chr(1040))) @ Chr(233) ~= Chr(201) @ Len(Repl(Chr(233), Chr(201), "xx"))); // expect: 233 1040 False 1
	Log(Repl("aAa", "a", "b") @ Repl("aAa", "a", "b", true) @ Repl("aaa", "aa", "a") @ Chr(-1) < "A"); // expect: bbb bAb aa True

	// A class is found only with its package.
	Log(DynamicLoadObject("Object", class'Class', true) @ DynamicLoadObject("Core.Object", None, true) @ DynamicLoadObject("Core.Object", class'Class')); // expect: None None Core.Object
	return 0;
}
