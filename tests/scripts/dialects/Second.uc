// usc run --dialect ue2
class Second extends Commandlet;

enum EMood { MOOD_Calm, MOOD_Wild };

var InterpCurve Curve;

event int Main(string Params)
{
	local array<string> Parts;
	local string Head, Tail;
	local int Big;
	local float Low, High;
	local Vector X, Y, Z;
	local EMood Mood;

	Mood = MOOD_Wild;
	Log(1.5 @ Class @ Mood @ 7 % 4); // expect: 1.50 dialects.Second 1 3.00
	Log(Lerp(0.25, 10, 20) @ Lerp(2, 10, 20, true) @ Smerp(0.25, 0, 32) @ Round(2.6) @ Ceil(2.1) @ Atan(1, 0)); // expect: 12.50 20.00 5.00 3.00 3.00 1.57
	Log(Split("a,,b", ",", Parts) @ Parts[2] @ Split("xyz", "", Parts) @ Divide("k=v=w", "=", Head, Tail) @ Head @ Tail); // expect: 3 b 6 True k v=w
	Log(StrCmp("abc", "ABD", 2) @ StrCmp("abc", "ABD") @ Eval(false, 1, 2) @ Asc(Caps(Chr(255)))); // expect: 0 -1 2 255
	InterpCurveGetOutputRange(Curve, Low, High);
	Log(InterpCurveEval(Curve, 1) @ Low @ High @ VSizeSquared(vect(1, 2, 2))); // expect: 3.00 2.00 6.00 9.00
	X = vect(2, 0, 0); Y = vect(4, 1, 0); Z = vect(0, 0, 4);
	Invert(X, Y, Z);
	Log(X @ Y.X @ Z.Z); // expect: 0.50,0.00,0.00 -2.00 0.25
	Big = 214748364;
	Big *= 10;
	Log(Big); // expect: 2147483640
	return 0;
}

defaultproperties
{
	Curve=(Points=((InVal=0,OutVal=2),(InVal=4,OutVal=6)))
}
