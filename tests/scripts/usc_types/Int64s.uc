// usc run --dialect usc
class Int64s extends Commandlet;

const LOW_HALF = 0xFFFFFFFF;

var int64 Field, Hex, Negative;
var array<int64> Ids;

function int64 Same(int64 A) { return A; }

function string Compared(int64 A, int64 B)
{
	return int(A < B) $ int(A <= B) $ int(A > B) $ int(A >= B) $ int(A == B) $ int(A != B) $ int(A == 0);
}

function string Kind(int64 A)
{
	switch (A)
	{
		case 1: return "one";
		case 0x100000001: return "above";
		case 9007199254740992: return "even";
		case 9007199254740993: return "odd";
	}
	return "other";
}

event int Main(string Params)
{
	local int64 A, B, Zero;
	local int I;
	local byte Small;

	A = 76561197960287930;
	B = -7;
	I = -2;
	Small = 200;
	`log(A + 1 @ A - I @ A * 1000 @ A / B @ A % B); // expect: 76561197960287931 76561197960287932 2774221665449723536 -10937313994326847 1
	`log((A & 0xFFFF) @ (A | 1) @ (A ^ B) @ ~B @ -B @ Small + B); // expect: 22202 76561197960287931 -76561197960287933 6 7 193
	`log((B << 40) @ (B >> 1) @ (B >>> 1) @ (1L << 65) @ (B << I)); // expect: -7696581394432 -4 9223372036854775804 2 4611686018427387904
	`log(ToHex64((A << 8) | (A >>> 56))); // expect: 100001000056BA01

	// Ints stay ints, and a literal is an int64 only if it has to be.
	`log(2147483647 + 1 @ 2147483647L + 1 @ 2147483648 @ -2147483648 - 1); // expect: -2147483648 2147483648 2147483648 2147483647
	`log(0xFFFFFFFF @ 0x100000000 @ 0xFFFFFFFFFFFFFFFF @ -9223372036854775808); // expect: -1 4294967296 -1 -9223372036854775808
	`log((B & 0xFFFFFFFF) @ (B & LOW_HALF) @ (B & -1)); // expect: 4294967289 4294967289 -7

	`log(Compared(B, A) @ Compared(A, A) @ Compared(0x100000000, 1) @ Compared(0, B)); // expect: 1100010 0101100 0011010 0011011
	`log(Kind(1) @ Kind(4294967297) @ Kind(9007199254740993) @ Kind(0)); // expect: one above odd other

	`log(int(A) @ byte(A) @ bool(1L << 32) @ bool(Zero) @ float(B) @ int64(-2.9) @ int64(true)); // expect: 22202 186 True False -7.0000 -2 1
	`log(int64("-9007199254740993 apples") @ int64("pears") @ (I < 0 ? I : A)); // expect: -9007199254740993 0 -2
	`log(Abs64(B) @ Min64(A, B) @ Max64(A, 1) @ Clamp64(A, 0, 5) @ Clamp64(B, 0, 5)); // expect: 7 -7 76561197960287930 5 0

	B = 0xFFFFFFFF;
	`log(B++ @ B @ --B); // expect: 4294967295 4294967296 4294967295
	B += 1; B *= 3; B -= 2; B /= 2; B %= 5000000000;
	B <<= 8; B |= 5; B &= ~1; B ^= 16; B >>= 1; B >>>= 1;
	`log(B); // expect: 92316860357
	Field++;
	Ids[2] += Same(Field);
	`log(Ids[0] @ Ids[2] @ Ids.Find(1) @ Ids.Find(0x100000001) @ Hex @ Negative); // expect: 1 9007199254740994 0 -1 4294967295 -9223372036854775808

	`log(A / Zero); // warning: Divide by zero
	// expect: 0
	`log(Negative / Same(-1) @ Negative % Same(-1) @ MaxInt64 + 1); // expect: -9223372036854775808 0 -9223372036854775808
	return 0;
}

defaultproperties
{
	Field=9007199254740993
	Hex=0xFFFFFFFF
	Negative=-9223372036854775808
	Ids=(1, 2L)
}
