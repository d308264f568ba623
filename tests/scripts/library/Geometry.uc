// The expected values are worked out from the definitions: X is forward, Y right, Z up, and 16384 is a quarter turn.
class Geometry extends Commandlet;

function string Near(Vector V) { return Round(V.X * 100) @ Round(V.Y * 100) @ Round(V.Z * 100); }

event int Main(string Params)
{
	local Vector X, Y, Z, Closest;
	local Rotator R;
	local Quat Q;
	local Matrix M;
	local Vector2D Flat;

	`log(vector(rot(0, 16384, 0)) @ vector(rot(16384, 0, 0)) @ vector(rot(0, 32768, 0))); // expect: 0.00,1.00,0.00 0.00,0.00,1.00 -1.00,0.00,0.00
	`log(rotator(vect(1, 1, 0)) @ rotator(vect(0, 0, -5)) @ rotator(vect(0, -1, 1))); // expect: 0,8192,0 -16384,0,0 8192,-16384,0
	GetAxes(rot(0, 0, 16384), X, Y, Z);
	`log(X @ Y @ Z); // expect: 1.00,0.00,0.00 0.00,0.00,-1.00 0.00,1.00,0.00
	GetUnAxes(rot(0, 16384, 0), X, Y, Z);
	`log(X @ GetRotatorAxis(rot(16384, 0, 0), 2)); // expect: 0.00,-1.00,0.00 -1.00,0.00,0.00

	// Rotators, quaternions and matrices must agree on one arbitrary rotation.
	R = rot(3000, -20000, 9000);
	GetAxes(R, X, Y, Z);
	Q = QuatFromRotator(R);
	M = MakeRotationTranslationMatrix(vect(5, 6, 7), R);
	`log(OrthoRotation(X, Y, Z) @ QuatToRotator(Q) @ MatrixGetRotator(M)); // expect: 3000,-20000,9000 3000,-20000,9000 3000,-20000,9000
	`log(Near(QuatRotateVector(Q, vect(1, 2, 3)) << R)); // expect: 100 200 300
	`log(Near(QuatRotateVector(QuatInvert(Q), TransformNormal(M, vect(1, 2, 3))))); // expect: 100 200 300
	`log(Near(InverseTransformVector(M, (vect(1, 2, 3) >> R) + vect(5, 6, 7)))); // expect: 100 200 300
	`log(Near(InverseTransformNormal(M, MatrixGetAxis(M, AXIS_Z))) @ MatrixGetOrigin(M)); // expect: 0 0 100 5.00,6.00,7.00
	M = MakeRotationTranslationMatrix(vect(1, 0, 0), rot(0, 0, 0)) * MakeRotationMatrix(rot(0, 16384, 0));
	`log(TransformVector(M, vect(1, 0, 0)) @ RTransform(rot(4096, 0, 0), rot(0, 8192, 0))); // expect: 0.00,2.00,0.00 4096,8192,0

	Q = QuatFromAxisAndAngle(vect(0, 0, 2), Pi / 2);
	`log(QuatToRotator(QuatSlerp(QuatFromRotator(rot(0, 0, 0)), Q, 0.5)) @ Round(QuatDot(Q, Q + Q - Q))); // expect: 0,8192,0 1
	`log(Near(QuatRotateVector(QuatProduct(Q, QuatFindBetween(vect(0, 0, 1), vect(1, 0, 0))), vect(0, 0, 1)))); // expect: 0 100 0
	`log(Near(QuatRotateVector(QuatFindBetween(vect(1, 0, 0), vect(-2, 0, 0)), vect(1, 0, 0)))); // expect: -100 0 0

	`log(Normalize(rot(70000, 40000, -40000)) @ NormalizeRotAxis(32768) @ 100 ClockwiseFrom 65000); // expect: 4464,-25536,25536 -32768 True
	`log(RLerp(rot(0, 60000, 0), rot(0, 1000, 0), 0.5) @ RLerp(rot(0, 60000, 0), rot(0, 1000, 0), 0.5, true)); // expect: 0,30500,0 0,63268,0
	`log(RInterpTo(rot(0, 0, 0), rot(0, 1000, 0), 0.5, 1) @ RInterpTo(rot(0, 0, 0), rot(0, -1000, 0), 0.5, 100, true)); // expect: 0,500,0 0,-50,0
	`log(RDiff(rot(0, 0, 0), rot(0, 49152, 0)) @ RSize(rot(3, 4, 0)) @ rot(10, 20, 30) / 4 @ 2 * rot(1, 2, 3)); // expect: 90.0000 5.0000 2,5,7 2,4,6

	`log(VSize2D(vect(3, 4, 9)) @ VSizeSq2D(vect(3, 4, 9)) @ Normal2D(vect(0, 2, 9)) @ NoZDot(vect(2, 0, 5), vect(3, 0, -1))); // expect: 5.0000 25.0000 0.00,1.00,0.00 1.0000
	`log(MirrorVectorByNormal(vect(1, 2, -3), vect(0, 0, 4)) @ ProjectOnTo(vect(2, 3, 4), vect(0, 5, 0))); // expect: 1.00,2.00,3.00 0.00,3.00,0.00
	`log(ClampLength(vect(6, 8, 0), 5) @ VLerp(vect(0, 0, 0), vect(2, 4, 6), 0.5) @ VInterpTo(vect(0, 0, 0), vect(8, 0, 0), 0.25, 2)); // expect: 3.00,4.00,0.00 1.00,2.00,3.00 4.00,0.00,0.00
	`log(PointDistToLine(vect(9, 3, 0), vect(2, 0, 0), vect(1, 0, 0), Closest) @ Closest); // expect: 3.0000 9.00,0.00,0.00
	`log(PointDistToSegment(vect(8, 3, 0), vect(0, 0, 0), vect(4, 0, 0))); // expect: 5.0000
	`log(PointDistToPlane(vect(1, 7, 3), rot(0, 0, 0), vect(0, 2, 0), Closest) @ Closest); // expect: 5.0000 1.00,2.00,3.00
	`log(PointProjectToPlane(vect(1, 2, 9), vect(0, 0, 4), vect(1, 0, 4), vect(0, 1, 4))); // expect: 1.00,2.00,4.00
	`log(InCylinder(vect(0, 0, 0), rot(0, 0, 0), 2, vect(50, 1, 9)) @ InCylinder(vect(0, 0, 0), rot(0, 0, 0), 2, vect(50, 1, 9), true)); // expect: False True

	Flat = vect2d(1, 2) * 3 - vec2D(1, 1);
	Flat /= 2;
	`log(Flat.X @ Flat.Y @ GetMappedRangeValue(vec2D(0, 10), vec2D(100, 200), 15)); // expect: 1.0000 2.5000 200.0000
	return 0;
}
