// usc run --dialect usc
class Text extends Commandlet;

enum EMood { MOOD_Calm };

struct Note { var string Words; var float Weight; var Object Owner; };

var Note Kept;

function string Both(string One, string Other)
{
	return One $ Other;
}

event int Main(string Params)
{
	local float Price = 1.5;
	local int Count = -42;
	local Object Nothing = None;
	`log(f"{Price} {Price:.2} {2.0} {0.1} {Price * 3:.0} {Count:.1} {1.0d / 4}"); // expect: 1.5 1.50 2 0.1 4 -42.0 0.25
	`log(f"[{Count:6}] [{Count:<6}] [{Count:06}] [{7:+}] [{Price:*^7.1}]"); // expect: [   -42] [-42   ] [-00042] [+7] [**1.5**]
	`log(f"{255:x} {255:04X} {5:b} {-1:x} {-1L:x} {byte(9):02}"); // expect: ff 00FF 101 ffffffff ffffffffffffffff 09
	`log(f"[{"é":3}] [{'Rope':>6}] [{true:5}] [{MOOD_Calm}] [{Nothing}] [{None}]"); // expect: [é  ] [  Rope] [True ] [MOOD_Calm] [None] [None]
	`log(f"{{}} {{{Count}}} {Count}'s \u{7B}\"" $ f""); // expect: {} {-42} -42's {"
	`log(f"{Count < 0 ? "less" : f"{Count}"} {Count > 0 ? 1 : 2:02}"); // expect: less 02
	`log(f"{Both(", ", ")//")}|{ Note{Weight=0.25}.Weight }"); // expect: , )//|0.25
	`log(f"{vect(1, 2.5, 3)} {[1, 2]:>7}"); // expect: (X=1,Y=2.5,Z=3)   (1,2)

	`log(Len("\t\r\n\\\'") @ Asc("\t") @ Asc("\u{1F600}") @ "\u{e9}"); // expect: 5 9 128512 é

	// The text of a value reads back.
	local Note Mine = Note{Words="a\t\"b\"\n", Weight=0.1};
	`log(Mine); // expect: (Words="a\t\"b\"\n",Weight=0.1,Owner=None)
	`log(SetPropertyText("Kept", string(Mine)) @ (Kept == Mine)); // expect: True True
	return 0;
}
