// usc check --dialect ue1
class Traps extends Object;

enum ESide { Front, Back };

function Warned(float F, int I, byte B, ESide Side, int Back)
{
	I = (F / 2) * 100;
	I = (F + 1) / 2 * 3;
	I = 2.0 / I * 10;
	B = (I + 1) / 2;
	Side = Back;
	B = 300;
	switch (I)
	{
		case 2.5:
		case 2:
	}
	switch ("")
	{
		case "a":
		case "A":
	}
	Side = 1;
	Log((I + 5) * 2);
}

// The early conversion changes none of these.
function Harmless(float F, int I, byte B)
{
	F = 1 / 2;
	F = (I + 1) / 2;
	I = (F - 1) / 2;
	I = 2.0 * I;
	I = 100 * (F / 2);
	B = (I >> 8) & 255;
	B = 255;
}
