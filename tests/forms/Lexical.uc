// usc run
class Lexical extends Commandlet
	hidecategories(Object, Movement)
	dependson(Actor);

#exec TEXTURE IMPORT FILE=it's\free "text.pcx

//**** A line comment.
/* Comments /* nest */ and hold a ` backtick. */

const COUNT = 2;

struct {DWORD} native Packed
{
	var private{private} int Bits;
	structcpptext { int Get() { return 1; /* { */ } }
};

var() enum EMood { MOOD_Calm<DisplayName=It's calm>, MOOD_Cross, } Mood;
var struct Span { var int From, To; } Reach;
var int Switch, Event, State, Function, Out, Rot, End<ToolTip="More > less">;
var int ByConst[COUNT], ByEnum[EMood.EnumCount], ByArray[ArrayCount(ByConst)];
var native const map{INT, INT} Lookup;
var array<class<Object>> Kinds "A description.";

cpptext { virtual void Tick() {} }

function static int For(int N, optional int B = 2, optional int C) const { return N + B + C; }

event int Main(string Params)
{
	const LOCAL_LIMIT = 3;
	local int I;;

	`log(0.f @ 60. @ 15f @ 0.25.f @ 1.5e2 @ 01 @ +1 @ 0xF0000000 @ -2147483648 @ 10000000000.0);
	`log ('left hand' @ 'a-b' @ class 'Lexical' @ "\q\"\\" @ NameOf(Reach));
	Switch = For(1,,3) + static.For(1,);
	Rot = rot(1, -2, 3).Yaw;
	`log(Switch @ Rot @ ArrayCount(ByEnum) @ ArrayCount(ByArray) @ MOOD_MAX @ EMood.MOOD_Cross);
	switch Rot
	{
	case -2:
		const NESTED = "a bare switch";
		`log(NESTED);
	}
	do { I++; } until (I == LOCAL_LIMIT)
	goto Done;
Skipped:
	I = 0;
Done:
	`log(I);
	return 0;
}
