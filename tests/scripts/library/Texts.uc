class Texts extends Commandlet;

event int Main(string Params)
{
	local array<string> Parts;
	local string Joined;

	`log(Split("key=a=b", "=") @ Split("key=a=b", "=", true) @ Split("key", "=") @ GetRightMost("a_b_c")); // expect: =a=b a=b key c
	`log(InStr("abcabc", "b",,, 2) @ InStr("abcabc", "B", true, true) @ InStr("abcabc", "b", true,, 4)); // expect: 4 4 1
	`log(Repl("aAa", "A", "Aa") @ Repl("abc", "", "x")); // expect: AaAaAa abc
	Parts = SplitString(";a;;b;", ";");
	JoinArray(Parts, Joined,, false);
	`log(Parts.Length @ Joined @ SplitString("").Length @ SplitString(",a,,b",, true).Length); // expect: 5 ,a,,b, 0 2
	`log(GetScriptTrace() != "" @ GetFuncName()); // expect: True Main
	return 0;
}
