class Searching extends Commandlet;

event int Main(string Params)
{
	local string Far, Text;
	local array<string> Parts;
	local int I;

	// The bytes of these two, side by side, have those of the third between them.
	Text = Chr(0x01000000) $ Chr(0x02000000);
	for (I = 0; I < 40; I++)
		Far $= "я";
	`log(InStr(Far $ Text, Chr(1)) @ InStr(Far $ Text, Chr(1), true) @ InStr(Far $ Text $ Chr(1), Chr(1))); // expect: -1 -1 42
	`log(InStr(Far $ "Ab" $ Far $ "Ab", "Ab") @ InStr(Far $ "Ab" $ Far $ "Ab", "Ab",,, 41)); // expect: 40 82
	`log(InStr("plain", Mid("яai", 1)) @ InStr("plain", "я") @ InStr("я", "")); // expect: 2 -1 0

	Text = Far $ Far $ Far $ "Ёж" $ Far $ Far $ Far;
	`log(InStr(Text, "ёЖ",, true) @ InStr(Text, "ёЖ", true, true) @ InStr(Text, "ёЖ", true, true, 121)); // expect: 120 120 -1
	`log(InStr("aXbx", "x",, true, 2) @ InStr("aXbx", "x", true, true, 3) @ InStr("ab", "",,, 9)); // expect: 3 1 2

	`log(Repl("aaa", "aa", "b") @ Repl("Ёж ёж", "ЁЖ", "-") @ Repl("Ёж ёж", "ёж", "é", true) @ Repl("ab", "", "c")); // expect: ba - - Ёж é ab
	`log(Repl("a,b,", ",", "<>") @ Repl(",", ",", "") $ "." @ Repl("ab", "B", "я")); // expect: a<>b<> . aя
	`log(Split("я,б,в", ",") @ Split("я,б,в", ",", true) @ Split("я", ",", true) @ GetRightMost("я_б_в")); // expect: ,б,в б,в я в

	Parts = SplitString(",я,,б,");
	JoinArray(Parts, Text, "·", false);
	`log(Parts.Length @ Text); // expect: 5 ·я··б·
	Parts = SplitString("a--b----c", "--", true);
	JoinArray(Parts, Text);
	`log(Text @ SplitString("").Length @ SplitString("ab", "").Length); // expect: a,b,c 0 1

	// Only the start of a long list is read.
	`log(float("  1.5," $ Far $ Far) @ int("12 " $ Far $ Far)); // expect: 1.5000 12
	return 0;
}
