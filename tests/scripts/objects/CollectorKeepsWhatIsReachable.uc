// Each value is held in one kind of place only, while garbage is made around it.
class CollectorKeepsWhatIsReachable extends Commandlet;

struct Bag { var array<string> Words; var Object Things[2]; };

var string Text;
var CollectorKeepsWhatIsReachable Next;
var array<Bag> Bags;

delegate string Teller();
function string Tell() { return Text; }

function CollectorKeepsWhatIsReachable Make(int Number)
{
	local CollectorKeepsWhatIsReachable Made;

	Made = new class'CollectorKeepsWhatIsReachable';
	Made.Text = "n" $ Number;
	Made.Next = Made;
	return Made;
}

function string Litter()
{
	local int I;

	for (I = 0; I < 300; I++)
		Make(I).Bags[0].Words.Length = 1000;
	return "";
}

function string Both(string First, coerce string Second) { return First $ Second; }

event int Main(string Params)
{
	local Object Child;
	local CollectorKeepsWhatIsReachable Head, Link;
	local int I;

	Teller = Make(1).Tell;
	Child = new(Make(2)) class'CollectorKeepsWhatIsReachable';
	Bags[3].Things[1] = Make(3);
	Bags[3].Words.AddItem("w" $ 4);
	default.Text = "d" $ 5;
	Litter();
	`log(Teller() @ CollectorKeepsWhatIsReachable(Child.Outer).Text); // expect: n1 n2
	`log(CollectorKeepsWhatIsReachable(Bags[3].Things[1]).Text @ Bags[3].Words[0] @ default.Text); // expect: n3 w4 d5
	`log(("t" $ 6) $ Litter() @ Both("a" $ 7, Litter()) @ Make(8).Both(Litter(), 8)); // expect: t6 a7 8

	for (I = 0; I < 500; I++)
	{
		Link = Make(I);
		Link.Next = Head;
		Head = Link;
	}
	Litter();
	for (I = 0; Link != None; Link = Link.Next)
		I += Len(Link.Text);
	`log(I); // expect: 1890
	return 0;
}
