class Demo extends Commandlet;

const Shades = " .,:;=+*#%";

struct Complex
{
	var float Re, Im;
};

static final operator(16) Complex * (Complex A, Complex B)
{
	return Complex{Re=A.Re * B.Re - A.Im * B.Im, Im=A.Re * B.Im + A.Im * B.Re};
}

function string Shade(float X, float Y)
{
	local Complex Z;

	for (local int Step = 0; Step < 200; Step++)
	{
		Z = Z * Z;
		Z.Re += X;
		Z.Im += Y;
		if (Z.Re * Z.Re + Z.Im * Z.Im > 4)
			return Mid(Shades, Min(Sqrt(Step * 2), 9), 1);
	}
	return "@";
}

exec function Zoom(float X, float Y, float Width)
{
	for (local int Row = -6; Row <= 6; Row++)
	{
		local string Line;

		for (local int Column = -21; Column <= 21; Column++)
			Line $= Shade(X + Column * Width / 42, Y + Row * Width / 18);
		`log(Line);
	}
}

event int Main(string Params)
{
	Zoom(-0.65, 0, 3);
	return 0;
}
