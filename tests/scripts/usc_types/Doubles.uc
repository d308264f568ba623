// usc run --dialect usc
class Doubles extends Commandlet;

struct Orbit
{
	var float Tilt;
	var double Radius;
};

var double Tenth;
var Orbit Home;

function double Half(double A) { return A / 2; }

function string Compared(double A, double B)
{
	return int(A < B) $ int(A <= B) $ int(A > B) $ int(A >= B) $ int(A == B) $ int(A != B);
}

event int Main(string Params)
{
	local double A, Zero, Sum;
	local int64 Id;
	local float F;
	local int I;
	local Orbit Copy;

	A = 1.0d / 3;
	Id = 1L << 53;
	F = 0.5;
	`log(A @ Tenth + 0.2d @ A * 3 @ -A @ 1 - A); // expect: 0.3333333333333333 0.30000000000000004 1 -0.3333333333333333 0.6666666666666667
	`log(Id * F @ Id + 0.0d @ A + F @ (F > 0 ? Id : F)); // expect: 4503599627370496 9007199254740992 0.8333333333333333 9007199254740992
	`log(1e21d @ 1.5e-7d @ 0.000001d @ 7.5d % 2 @ 2.0d ** 40); // expect: 1e21 1.5e-7 0.000001 1.5 1099511627776
	`log(double(string(A)) == A @ double("2.5 kg") @ double("-inf") @ double("x")); // expect: True 2.5 -inf 0
	`log(int(-2.9d) @ int(1e30d) @ int64(1e30d) @ byte(257.5d) @ float(A) @ bool(-Zero) @ bool(A)); // expect: -2 2147483647 9223372036854775807 1 0.3333 False True
	`log(Compared(A, 1) @ Compared(A, A) @ Compared(double("NaN"), A) @ Compared(Zero, -Zero)); // expect: 110001 010110 000001 010110

	`log(DSqrt(2) @ DAbs(-A) @ DMin(A, 1) @ DMax(A, 1) @ DClamp(5, 0, 2)); // expect: 1.4142135623730951 0.3333333333333333 0.3333333333333333 1 2
	`log(DSin(DPi / 2) @ DCos(Zero) @ DExp(Zero) @ DLoge(1) @ DAtan2(1, 1) * 4 @ DAtan(1) * 4); // expect: 1 1 1 0 3.141592653589793 3.141592653589793
	`log(DFloor(-0.5d) @ DCeil(1e12d + A) @ DRound(2.5d) @ DRound(0.49999999999999994d) @ DLerp(2, 4, F)); // expect: -1 1000000000001 3 0 3

	for (I = 0; I < 100; I++)
	{
		Sum += Half(I);
		Home.Radius *= 1.5;
	}
	Sum -= 5; Sum /= 2; Sum %= 1000;
	Copy = Home;
	`log(Sum @ Copy == Home @ Copy.Radius > 4e17d @ Copy.Tilt); // expect: 235 True True 2.0000

	`log(A / Zero); // warning: Divide by zero
	// expect: inf
	return 0;
}

defaultproperties
{
	Tenth=0.1
	Home=(Tilt=2, Radius=1)
}
