// usc run --dialect usc
class Operators extends Commandlet;

const MaxHealth = 100;

var int Calls;
var array<int> Cells;

function int Next()
{
	return Calls++;
}

event int Main(string Params)
{
	local int I = 47;
	`log((I %= 10) @ (I |= 8) @ (I &= 13) @ (I ^= 6) @ (I <<= 2) @ (I >>= 1)); // expect: 7 15 13 11 44 22
	I = -1;
	I >>>= 28;
	`log(I); // expect: 15
	I %= 0; // warning: Divide by zero

	local byte B = 200;
	B <<= 1;
	B |= 0x101;
	`log(B); // expect: 145

	local float F = 7.5;
	F %= 2;
	local int64 Bits = 1L << 40;
	Bits |= 1;
	Bits >>= 1;
	`log(F @ Bits); // expect: 1.5000 549755813888

	// The place is evaluated once.
	Cells = [1, 2];
	Cells[Next()] |= 4;
	`log(Cells @ Calls); // expect: (5,2) 1

	// None of the engines' traps.
	F = 1 / 2;
	I = 2.0 / 4 * 10;
	`log(F @ I); // expect: 0.0000 5
	I = 16777217;
	I *= 1;
	I /= 1;
	local Operators Nobody = None;
	`log(I @ Nobody.MaxHealth); // expect: 16777217 100
	return 0;
}
