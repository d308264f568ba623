class Demo extends Commandlet;

event int Main(string Params)
{
	local Car A, B, C;

	A = new class'Van';
	B = new class'Car';
	`log(A.Drive.Power @ B.Drive.Power @ A.Drive.Pump.Power @ A.Drive.Outer == A @ A.Drive.Pump.Outer == A.Drive);
	`log(A.Parts[0] == A.Drive @ A.Drive == class'Van'.default.Drive @ A.Plate == class'Van'.default.Plate);
	A.Drive.Power = 7;
	A.Wheels = 3;
	C = new class'Van' (A);
	C.Wheels++;
	`log(C.Drive.Power @ C.Drive == A.Drive @ C.Count() @ A.Count() @ B.Count());
	return 0;
}
