// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class LastBits extends Commandlet;

// Each line sums up the exact results of a function for many inputs.

var int Seed, Sum;

function int NextInt() { Seed = Seed * 1103515245 + 12345; return Seed >>> 8; }
function float NextFloat() { return (NextInt() - 8388608) / 300001.0; }

/** A quarter of them are right angles. */
function int NextAngle()
{
	if (NextInt() < 4194304)
		return ((NextInt() >> 20) - 8) * 16384;
	return (NextInt() >> 6) - 131072;
}

function Vector NextVector() { local Vector V; V.X = NextFloat(); V.Y = NextFloat(); V.Z = NextFloat(); return V; }
function Rotator NextRotator() { local Rotator R; R.Pitch = NextAngle(); R.Yaw = NextAngle(); R.Roll = NextAngle(); return R; }

/** The factor moves every bit of the float in front of the point. */
function Add(float F)
{
	local string Digits;

	Digits = string(F * 1099511627776.0);
	Sum = Sum * 31 + Asc(Digits) + int(Right(Left(Digits, Len(Digits) - 7), 9));
}

function AddVector(Vector V) { Add(V.X); Add(V.Y); Add(V.Z); }
function AddRotator(Rotator R) { Sum = ((Sum * 31 + R.Pitch) * 31 + R.Yaw) * 31 + R.Roll; }

function int Try(name What)
{
	local int I;
	local float F, G;
	local Vector X, Y, Z;
	local Rotator R;

	Sum = 0;
	for (I = 0; I < 60; I++)
	{
		F = NextFloat();
		G = NextFloat();
		X = NextVector();
		Y = NextVector();
		Z = NextVector();
		R = NextRotator();
		switch (What)
		{
			case 'Angles': Add(Sin(F)); Add(Cos(F)); Add(Tan(F)); Add(Atan(F)); break;
			case 'Powers': Add(Exp(F)); Add(Loge(Abs(F))); Add(Abs(F) ** (G / 4)); Add(F % G); break;
			case 'Lerps': Add(Lerp(F, G, X.X)); Add(Smerp(F, G, X.X)); break;
			case 'Vectors': AddVector(X / F); AddVector(Y /= 3); AddVector(Normal(X)); Add(X dot Z); Add(VSize(X)); break;
			case 'Mirror': AddVector(MirrorVectorByNormal(X, Y)); break;
			case 'Casts': AddVector(Vector(R)); AddRotator(Rotator(X)); break;
			case 'Turns': AddVector(X >> R); AddVector(X << R); break;
			case 'Rotators': AddRotator(R * F); AddRotator(G * R); AddRotator(R / F); AddRotator(R *= 0.5); break;
			case 'Invert': Invert(X, Y, Z); break;
			case 'Axes': GetAxes(R, X, Y, Z); AddRotator(OrthoRotation(X, Y, Z)); break;
			case 'UnAxes': GetUnAxes(R, X, Y, Z); break;
		}
		if (What == 'Invert' || What == 'Axes' || What == 'UnAxes')
		{
			AddVector(X);
			AddVector(Y);
			AddVector(Z);
		}
	}
	return Sum;
}

event int Main(string Params)
{
	Log(Try('Angles') @ Try('Powers') @ Try('Lerps')); // expect: -1970677734 1927221087 1459204461
	Log(Try('Vectors') @ Try('Mirror') @ Try('Invert')); // expect: 571509823 -1343152884 221487117
	Log(Try('Casts') @ Try('Turns') @ Try('Rotators')); // expect: 1731357504 292639529 -1269546948
	Log(Try('Axes') @ Try('UnAxes')); // expect: -567848416 -1637982472
	Log(Vector(rot(0,16384,0)) @ Rotator(vect(0,1,0)) @ Rotator(-vect(1,0,0)) @ vect(0,0,0) dot vect(-1,-1,-1)); // expect: -0.000000,1.000000,0.000000 0,16383,0 0,32769,0 0.000000
	return 0;
}
