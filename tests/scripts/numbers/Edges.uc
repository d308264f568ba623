// Constant operands take other instructions than variable ones, and both must give the same at the edges.
class Edges extends Commandlet;

event int Main(string Params)
{
	local int Low, MinusOne, Seven, Zero;
	local float NaN, Half;
	local byte B;

	Low = -MaxInt - 1; MinusOne = -1; Seven = 7; Zero = 0;
	`log(Low / MinusOne @ Low % MinusOne @ Low / -1 @ -Low); // expect: -2147483648 0 -2147483648 -2147483648
	`log(Low / 7 @ Low / Seven @ Low % 7 @ Low % Seven); // expect: -306783378 -306783378 -2 -2
	`log(-Seven / 2 @ -Seven % 2 @ Low / 2 @ Low / MaxInt); // expect: -3 -1 -1073741824 -1
	`log(Low <= MaxInt @ MaxInt >= Low @ Seven > MaxInt @ Low < -MaxInt - 1); // expect: True True False False
	`log(7 <= Seven @ 7 < Seven @ Seven >= 7 @ !(Seven > 7)); // expect: True False True True
	`log(Seven % Zero); // warning: Divide by zero
	// expect: 0
	`log(1 / 0); // warning: Divide by zero
	// expect: 0

	Half = 0.5;
	NaN = Sqrt(-Half);
	`log(NaN < 1 @ NaN >= 1 @ !(NaN < 1) @ NaN <= Half @ NaN == NaN @ NaN != NaN); // expect: False False True False False True
	`log(Half <= 0.5 @ Half >= 0.5 @ Half < 0.5 @ 0.5 > Half @ Half - 0.5 <= 0); // expect: True True False False True
	`log(Half / 4 @ Half / 3 @ 1 - Half); // expect: 0.1250 0.1667 0.5000
	`log(Half / Zero > 1e38); // warning: Divide by zero
	// expect: True
	`log(int(1e20) @ int(NaN) @ byte(-Half - 1) @ byte(Half * 514)); // expect: 2147483647 0 255 1

	B = 200;
	B *= 1.5;
	`log(B @ B++ @ --B @ (B -= 50) @ (B /= 2)); // expect: 44 44 44 250 125
	Seven /= 2;
	`log(Seven); // expect: 3
	`log(Round(2.5) @ Round(-2.5) @ Round(0.49999997) @ Clamp(5, 9, 1)); // expect: 3 -2 0 9
	`log(float("1e3x") @ float("1e") @ float(" .5") @ int(" +12") @ int("4294967297")); // expect: 1000.0000 1.0000 0.5000 12 1
	return 0;
}
