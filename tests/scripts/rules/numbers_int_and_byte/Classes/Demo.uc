// Rule: int is 32-bit and wraps, byte wraps at 256 but computes as int, shift counts use 5 bits, int / 0 warns and gives 0.
class Demo extends Commandlet;

event int Main(string Params)
{
	local int I, Zero;
	local byte B;

	I = MaxInt;
	I++;
	`log(I @ I - 1);
	I = 100000;
	`log(I * I);
	I = -7;
	`log(I / 2 @ I % 3 @ 7 % -3);
	`log(I >> 1 @ I >>> 28 @ ~I);
	I = 33;
	`log(1 << I @ 0xFF & I);
	B = 250;
	`log(B + B);
	B += 10;
	`log(B);
	B = 0;
	B--;
	`log(B);
	I = 300;
	B = I;
	`log(B);
	`log(I / Zero); // warning: Divide by zero
	`log("still running");
	return 0;
}
