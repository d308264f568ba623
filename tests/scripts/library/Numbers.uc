class Numbers extends Commandlet;

var InterpCurveFloat Curve;

event int Main(string Params)
{
	local Color C;
	local LinearColor L;

	`log(Sin(Pi / 2) @ Cos(Pi) @ Tan(Pi / 4) @ Asin(2) @ Acos(0) @ Atan(1) @ Atan2(1, -1)); // expect: 1.0000 -1.0000 1.0000 1.5708 1.5708 0.7854 2.3562
	`log(Exp(1) @ Loge(Exp(2)) @ Square(3) @ FClamp(5, 0, 1) @ FMin(1, 2) @ FMax(1, 2) @ ToHex(-255)); // expect: 2.7183 2.0000 9.0000 1.0000 1.0000 2.0000 FFFFFF01
	`log(Lerp(10, 20, 0.25) @ FCubicInterp(0, 4, 8, 0, 0.5) @ FPctByRange(15, 10, 30)); // expect: 12.5000 4.5000 0.2500
	`log(FInterpEaseIn(0, 8, 0.5, 2) @ FInterpEaseOut(0, 8, 0.25, 2) @ FInterpEaseInOut(0, 8, 0.75, 2)); // expect: 2.0000 4.0000 7.0000
	`log(FInterpTo(0, 10, 0.1, 2) @ FInterpTo(0, 10, 0.1, 0) @ FInterpConstantTo(0, -10, 0.5, 4)); // expect: 2.0000 10.0000 -2.0000
	`log(UnwindHeading(2.5 * Pi) @ FindDeltaAngle(3, -3) @ GetHeadingAngle(vect(0, -1, 0))); // expect: 1.5708 0.2832 -1.5708
	`log(EvalInterpCurveFloat(Curve, -1) @ EvalInterpCurveFloat(Curve, 1) @ EvalInterpCurveFloat(Curve, 3)); // expect: 0.0000 5.0000 10.0000
	`log(EvalInterpCurveFloat(Curve, 5) @ EvalInterpCurveFloat(Curve, 9)); // expect: 26.0000 30.0000

	C = MakeColor(200, 100, 1, 9) + MakeColor(100, 100, 1, 9) * 0.5;
	`log(C.R @ C.G @ C.B @ C.A); // expect: 250 150 1 9
	C = LerpColor(C, MakeColor(0, 0, 255), 0.5);
	L = ColorToLinearColor(MakeColor(255, 51, 0, 255)) * 2 - MakeLinearColor(1, 0, 0, 1);
	`log(C.R @ C.B @ C.A @ L.R @ L.G @ L.A); // expect: 125 128 4 1.0000 0.4000 1.0000
	return 0;
}

defaultproperties
{
	Curve=(Points=((InVal=0,OutVal=0),(InVal=2,OutVal=10,InterpMode=CIM_Constant),(InVal=4,OutVal=20,LeaveTangent=4,InterpMode=CIM_CurveUser),(InVal=6,OutVal=30)))
}
