// usc run
class LooseDefaults extends Commandlet;

enum ESide { SIDE_Left, SIDE_Right };
const BONUS = 7;

var int Weight[ESide], Score, A, B;
var string Text, Quote, Word;
var bool bOn;
var Object Sound, Part;
var array<Vector> Points;
var array<int> Steps;

defaultproperties
{
	Weight(SIDE_Right)=1
	Score=BONUS
	A=1; B = 2
	Text=
	Quote="say "when" now"
	Word=bare words
	bOn=1
	Sound=Effects.Loud.Boom
	Points=(,(X=1))
	Points.Add((Y=2))
	Points(3)=()
	Steps=(1,2,3)
	Steps.Replace(2,9)
	Steps.RemoveIndex(0)
	Part=Later
	Begin Object Class=Object Name=Later
	End Object
}

event int Main(string Params)
{
	`log(Weight[SIDE_Right] @ Score @ A @ B @ Len(Text) @ Quote @ Word @ bOn @ Sound @ Part);
	`log(Points.Length @ Points[1] @ Points[2] @ Steps.Length @ Steps[0]);
	return 0;
}
