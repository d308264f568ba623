class Literals extends Object;

exec function TestVec2D()
{
	local Vector2D v;

	v = vec2D(1,2) + vec2D(3,4);
}

function All(out int I, out float F, out byte B, out string S, out name N, out Vector V, out Rotator R)
{
	local bool bFlag;

	I = -2 * 0x10;
	F = 1.5;
	B = 255;
	bFlag = true;
	S = "a longer text, with \"quotes\" and é";
	N = 'Door';
	V = vect(1, -2, 0.5);
	R = rot(0, 16384, -1);
}
