class Demo extends Commandlet;

event int Main(string Params)
{
	local Runner A, B, C;

	A = Spawn(class'Runner',, 'A');
	B = Spawn(class'Runner',, 'B');
	C = Spawn(class'Runner',, 'C');
	B.Earlier = A;
	B.Later = C;
	B.GotoState('Leading');
	return 0;
}
