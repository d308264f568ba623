// usc run --dialect ue1
// The answers are those of Unreal Tournament 469d.
class FirstSyntax extends Commandlet;

const SMALL = 1.0e-3;

var array<int, 4> Four;
var int Hidden;

event int Main(string Params)
{
	local float F;
	local int I;

	Log(1e3 @ 15f @ 1.0e3 @ 1.5e2f @ 1.e2 @ 010); // expect: 1 15 1000.000000 150.000000 100.000000 10
	Log(15f / 2); // expect: 7
	F = 1.0e-3;
	Log(F); // expect: -2.000000
	Log(1.0E+3); // expect: 4.000000
	Log(12x3 @ 1A @ 0x @ 0xAx3 @ 00x10 @ 0x1e+1); // expect: 12 1 0 10 0 31
	Log(2.5abc @ 1..2 @ 1.2.3 @ 0x1.8 @ 1e2.5); // expect: 2.500000 1.000000 1.200000 1.500000 100.000000
	Log(4294967297 @ 10000000000 @ 99999999999999999999 @ 0x1FFFFFFFFFFFFFFFF); // expect: 1 1410065408 -1 -1
	Log("a\nb\tc\\d\"e\x41"); // expect: anbtc\d"ex41
	Log('A123456789B123456789C123456789D123456789E123456789F123456789G12x' ==
		'A123456789B123456789C123456789D123456789E123456789F123456789G12y'); // expect: True
	Four[3] = 7;
	Log(Four[3] @ ArrayCount(Four)); // expect: 7 4
	do { if (++I > 3) break; }
	Log(I @ Hidden); // expect: 4 1

	// The engine refuses these two, which mean what they seem to.
	Log(SMALL @ vect(1.0e-2, 1, 1).X); // expect: 0.001000 0.010000
	return 0;
}

/*
defaultproperties
{
	Hidden=1
}
*/
