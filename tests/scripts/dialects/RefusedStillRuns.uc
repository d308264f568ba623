// usc run --dialect ue2
// The engine converts the parentheses to a string, and then finds no operator. usc goes on with the value as written.
class RefusedStillRuns extends Commandlet;

event int Main(string Parms)
{
	local int I;
	local float F;

	I = 2;
	Log((I + 5) * 2); // expect: 14
	Log((vect(1,2,3) * I).Y); // expect: 4.00
	F = (I) += 1;
	Log(I @ F); // expect: 3 3.00
	return 0;
}
