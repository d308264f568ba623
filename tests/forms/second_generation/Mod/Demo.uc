class Demo extends Commandlet;

enum ESide { SIDE_Left, SIDE_Right };

struct Message
{
	var private string Text;
	var Message Next;
};

var const array<int> List;
var pointer Handle;

delegate string OnText(string Text);

function string Shout(out string Text)
{
	Text = Caps(Text);
	return Text;
}

event int Main(string Params)
{
	local Base Target;
	local int Key;

	List[1] = 4;
	Log(0.5 @ SIDE_Right @ EnumCount(ESide) @ List.Length @ "`n\n");
	OnText = Shout;
	Log(OnText("a delegate need not match an out"));
	Key = 7;
	Target = new class'Keys';
	Target.Press(Key);
	Log("nor need an override:" @ Key);
	return 0;
}
