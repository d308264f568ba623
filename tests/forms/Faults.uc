// usc run --allow unassigned_local
class Faults extends Commandlet;

struct Slots { var int N[3]; };

var Slots S;
var string Text;

function array<int> Pair()
{
	local array<int> Made;

	Made.Add(2);
	return Made;
}

function string TextOf(Faults Other)
{
	local string Copy;

	Copy = "stale";
	Copy = Other.Text;
	return Copy;
}

event int Main(string Params)
{
	local float A, B;
	local int I;

	A = 0.75;
	B = 0.25;
	I = (A - B) * 10;
	`log("the target's type stays out of the operands:" @ I);
	`log("a static array in a struct default:" @ S.N[1]);
	`log("the length of a returned array:" @ Pair().Length);
	`log("a string through None: [" $ TextOf(None) $ "]");
	return 0;
}

defaultproperties {
	S=(N[1]=7)
}
