class Tokens extends Object;

const SMALL = 1.0e-3;

var int A123456789B123456789C123456789D123456789E123456789F123456789G1234;
var int Tip<ToolTip=Text>;

cpptext { int Hidden; }

#error Stop here.

function Read(out float F, out name N, out string S)
{
	F = 0;
	F = .5;
	F = + 1;
	F = 2*/* half */3;
	F = vect(1, - 2, 3).X;
	N = 'two words';
	S = "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";
	if (F > 1) F = 1; else/**/F = 2;
}

function Traps(out float F)
{
	F = 1e3;
	F = 15f;
	F = 1.0e-3;
	F = 1.2.3;
}

#exec TEXTURE IMPORT FILE=Textures/*.pcx
