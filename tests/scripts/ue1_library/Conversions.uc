// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Conversions extends Commandlet;

function string Read(string S) { return bool(S) @ int(S) @ byte(S) @ float(S); }
function string Cut(float F) { return int(F) @ byte(F); }

function string Scaled(int I, float F)
{
	local int Product, Quotient;

	Product = I;
	Product *= F;
	Quotient = I;
	Quotient /= F; // warning: Divide by zero
	return Product @ Quotient;
}

event int Main(string Params)
{
	local float Zero;
	local byte B, Divisor;

	Log(Read("TRUE") @ Read("True ") @ Read("0.9") @ Read(Chr(11) $ "-5x")); // expect: True 0 0 0.000000 False 0 0 0.000000 False 0 0 0.900000 True -5 251 -5.000000
	Log(Read("4294967296") @ Read("99999999999999999999") @ Read("-99999999999999999999")); // expect: False 0 0 4294967296.000000 True -1 255 100000002004087734272.000000 False 0 0 -100000002004087734272.000000
	Log(Read("0x1F") @ Read("0x1.8p4") @ Read("0x") @ Read("-INF") @ Read("info")); // expect: False 0 0 31.000000 False 0 0 24.000000 False 0 0 0.000000 False 0 0 -inf False 0 0 inf
	Log(Read("-0") @ Read("-x") @ Read("+-1") @ Read("1e") @ Read("1e400") @ Read(".")); // expect: False 0 0 -0.000000 False 0 0 0.000000 False 0 0 0.000000 True 1 1 1.000000 True 1 1 inf False 0 0 0.000000
	Log(Cut(-1.9) @ Cut(300.7) @ Cut(3000000000.0) @ Cut(-3000000000.0) @ Cut(float("nan"))); // expect: -1 255 300 44 2147483647 0 -2147483648 0 -2147483648 0
	Log(vect(1,-2.5,0.0000001) @ rot(-1,65536,70000) @ bool(rot(65536,0,-65536)) @ bool(rot(0,0,1))); // expect: 1.000000,-2.500000,0.000000 65535,0,4464 False True

	Log(Scaled(10, 0.7) @ Scaled(16777217, 1) @ Scaled(2000000000, 2) @ Scaled(-7, Zero)); // expect: 7 14 16777216 16777216 -2147483648 1000000000 0 0
	B = 200;
	Divisor = B /= Divisor; // warning: Divide by zero
	Log(Divisor @ B @ (B /= 3) @ (B /= B)); // expect: 0 200 66 1

	switch (-Zero)
	{
		case Zero: Log("zero"); break;
		default: Log("negative zero" @ Abs(-Zero) @ Abs(Zero) @ Abs(-2)); // expect: negative zero -0.000000 0.000000 2.000000
	}
	return 0;
}
