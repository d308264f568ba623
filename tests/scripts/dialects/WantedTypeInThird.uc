// In UE3 a leading literal takes the wanted type, but leading parentheses keep their own.
class WantedTypeInThird extends Commandlet;

function Show(optional float F = 1 / 4)
{
	`log(F);
}

event int Main(string Params)
{
	local float F;
	local int I;

	I = 2;
	Show(); // expect: 0.2500
	Show((1) / I); // expect: 0.5000
	Show((I + 1) / 2); // expect: 1.0000
	Show(I > 0 ? 1 / 2 : 0); // expect: 0.0000
	F = 5;
	I = (F / 2) * 100;
	`log(I); // expect: 250
	return 0;
}
