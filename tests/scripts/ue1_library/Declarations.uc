// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Declarations extends Commandlet;

var Scale S;
var BoundingVolume V;
var Color K;

// These names are taken in usc's library, and free in the engine.
function int Spawn(int I) { return I; }
function int AllActors() { return 9; }

event int Main(string Params)
{
	local Coords C;
	local BoundingBox B;

	C.XAxis = vect(1,2,3);
	S.SheerAxis = SHEER_YX;
	V.Min.X = C.XAxis.X;
	B = V;
	Log(B.Min.X @ S.SheerAxis); // expect: 1.000000 3
	Log(GetPropertyText("S")); // expect: (Scale=(X=0.000000,Y=0.000000,Z=0.000000),SheerRate=0.000000,SheerAxis=SHEER_YX)
	K.R = 1; K.G = 2; K.B = 3; K.A = 4;
	Log(GetPropertyText("K")); // expect: (R=1,G=2,B=3,A=4)
	Log(RF_Transactional @ RF_Public @ RF_Transient @ RF_NotForClient @ RF_NotForServer @ RF_NotForEdit); // expect: 1 4 16384 1048576 2097152 4194304
	Log(LogToStdout @ IsServer @ IsClient @ IsEditor @ LazyLoad @ ShowErrorCount @ ShowBanner); // expect: True True True True True False True
	Log(ArrayCount(HelpParm) @ IsUTracing() @ default.Name); // expect: 16 False None
	Log(Spawn(4) @ AllActors()); // expect: 4 9
	return 0;
}
