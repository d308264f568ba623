// usc run --dialect ue1
// The output is that of Unreal Tournament 469d.
class Demo extends Commandlet;

enum EMood { Calm, Wild };
struct Note { var name Topic; var transient int Cache; };
struct Letter extends Note { var string Words; var EMood Feeling; var int Marks[2]; var array<int> Pages; };

var Note Draft;
var Letter Memo;
var EMood Mood;
var int Slots[2];
var const int Sealed;
var private int Secret;
var transient int Scratch;
var Demo Friend, Guest;

function Try(string Variable, string Text)
{
	Log(Variable @ SetPropertyText(Variable, Text) @ "[" $ GetPropertyText(Variable) $ "]");
}

event int Main(string Params)
{
	Log(Scratch @ Draft.Cache @ Draft.Topic);
	Memo.Words = "a\"b\\c" $ Chr(10) $ Chr(1);
	Try("Memo", "(Topic=Rain,Feeling=Wild,Marks[1]=3,Pages=(1,2))");
	Try("Mood", "Sad");
	Try("Mood", "2");
	Try("Slots", "4");
	Try("Slots[1]", "5");
	Try("Sealed", "1");
	Try("Secret", "1");
	Try("Missing", "1");
	Try("Outer", "None");

	Friend = new(None, 'Penpal') class'Demo';
	SetPropertyText("Guest", GetPropertyText("Friend"));
	Log(Guest == Friend);
	Try("Guest", "Stranger");
	return 0;
}

defaultproperties
{
	Scratch=1
	Draft=(Cache=2,Topic=Kept)
}
