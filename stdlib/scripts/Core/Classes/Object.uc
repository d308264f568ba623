/** The root of every class. It declares the built-in structs, operators and functions. */
class Object
	abstract
	native;

var native const Object Outer;
var native const name Name;
var native const class Class;

const MaxInt = 0x7FFFFFFF;
const INDEX_NONE = -1;
const Pi = 3.14159265;
const RadToDeg = 57.2957795;
const DegToRad = 0.0174532925;
// A full turn is 65536 rotator units.
const UnrRotToRad = 0.0000958737992;
const RadToUnrRot = 10430.3784;
const DegToUnrRot = 182.044444;
const UnrRotToDeg = 0.00549316406;

enum EAxis { AXIS_NONE, AXIS_X, AXIS_Y, AXIS_BLANK, AXIS_Z };
enum EInterpCurveMode { CIM_Linear, CIM_CurveAuto, CIM_Constant, CIM_CurveUser, CIM_CurveBreak, CIM_CurveAutoClamped };
enum EInterpMethodType { IMT_UseFixedTangentEvalAndNewAutoTangents, IMT_UseFixedTangentEval, IMT_UseBrokenTangentEval };

struct Vector { var float X, Y, Z; };
struct Vector2D { var float X, Y; };
struct Vector4 { var float X, Y, Z, W; };
struct TwoVectors { var Vector V1, V2; };
struct IntPoint { var int X, Y; };
struct Rotator { var int Pitch, Yaw, Roll; };
struct Quat { var float X, Y, Z, W; };
struct Plane extends Vector { var float W; };
/** Rows: three axes, then the origin. Vectors multiply from the left. */
struct Matrix { var Plane XPlane, YPlane, ZPlane, WPlane; };
struct Box { var Vector Min, Max; var byte IsValid; };
struct BoxSphereBounds { var Vector Origin, BoxExtent; var float SphereRadius; };
struct Cylinder { var float Radius, Height; };
struct Guid { var int A, B, C, D; };
struct Color { var byte B, G, R, A; };

struct LinearColor
{
	var float R, G, B, A;

	structdefaultproperties
	{
		A=1.0
	}
};

struct TPOV
{
	var Vector Location;
	var Rotator Rotation;
	var float FOV;

	structdefaultproperties
	{
		FOV=90.0
	}
};

struct InterpCurvePointFloat { var float InVal; var float OutVal, ArriveTangent, LeaveTangent; var EInterpCurveMode InterpMode; };
struct InterpCurveFloat { var array<InterpCurvePointFloat> Points; var EInterpMethodType InterpMethod; };

struct InterpCurvePointVector { var float InVal; var Vector OutVal, ArriveTangent, LeaveTangent; var EInterpCurveMode InterpMode; };
struct InterpCurveVector { var array<InterpCurvePointVector> Points; var EInterpMethodType InterpMethod; };

struct InterpCurvePointVector2D { var float InVal; var Vector2D OutVal, ArriveTangent, LeaveTangent; var EInterpCurveMode InterpMode; };
struct InterpCurveVector2D { var array<InterpCurvePointVector2D> Points; var EInterpMethodType InterpMethod; };

// Bools. The number after `operator` is its precedence, and lower binds tighter.

native static final preoperator bool ! (bool A);
native static final operator(24) bool == (bool A, bool B);
native static final operator(26) bool != (bool A, bool B);
native static final operator(30) bool && (bool A, skip bool B);
native static final operator(30) bool ^^ (bool A, bool B);
native static final operator(32) bool || (bool A, skip bool B);

// Bytes. All other arithmetic on them is that of ints.

native static final operator(34) byte *= (out byte A, byte B);
native static final operator(34) byte *= (out byte A, float B);
native static final operator(34) byte /= (out byte A, byte B);
native static final operator(34) byte += (out byte A, byte B);
native static final operator(34) byte -= (out byte A, byte B);
native static final preoperator byte ++ (out byte A);
native static final preoperator byte -- (out byte A);
native static final postoperator byte ++ (out byte A);
native static final postoperator byte -- (out byte A);

// Ints

native static final preoperator int ~ (int A);
native static final preoperator int - (int A);
native static final operator(16) int * (int A, int B);
native static final operator(16) int / (int A, int B);
native static final operator(18) int % (int A, int B);
native static final operator(20) int + (int A, int B);
native static final operator(20) int - (int A, int B);
native static final operator(22) int << (int A, int B);
native static final operator(22) int >> (int A, int B);
native static final operator(22) int >>> (int A, int B);
native static final operator(24) bool < (int A, int B);
native static final operator(24) bool > (int A, int B);
native static final operator(24) bool <= (int A, int B);
native static final operator(24) bool >= (int A, int B);
native static final operator(24) bool == (int A, int B);
native static final operator(26) bool != (int A, int B);
native static final operator(28) int & (int A, int B);
native static final operator(28) int ^ (int A, int B);
native static final operator(28) int | (int A, int B);
native static final operator(34) int *= (out int A, float B);
native static final operator(34) int /= (out int A, float B);
native static final operator(34) int += (out int A, int B);
native static final operator(34) int -= (out int A, int B);
native static final preoperator int ++ (out int A);
native static final preoperator int -- (out int A);
native static final postoperator int ++ (out int A);
native static final postoperator int -- (out int A);

native static final function int Min(int A, int B);
native static final function int Max(int A, int B);
native static final function int Clamp(int V, int A, int B);
/** Eight digits, in upper case. */
native static final function string ToHex(int A);

// Floats. Angles are in radians.

native static final preoperator float - (float A);
native static final operator(12) float ** (float A, float B);
native static final operator(16) float * (float A, float B);
native static final operator(16) float / (float A, float B);
native static final operator(18) float % (float A, float B);
native static final operator(20) float + (float A, float B);
native static final operator(20) float - (float A, float B);
native static final operator(24) bool < (float A, float B);
native static final operator(24) bool > (float A, float B);
native static final operator(24) bool <= (float A, float B);
native static final operator(24) bool >= (float A, float B);
native static final operator(24) bool == (float A, float B);
native static final operator(26) bool != (float A, float B);
native static final operator(24) bool ~= (float A, float B);
native static final operator(34) float *= (out float A, float B);
native static final operator(34) float /= (out float A, float B);
native static final operator(34) float += (out float A, float B);
native static final operator(34) float -= (out float A, float B);

native static final function float Abs(float A);
native static final function float Sqrt(float A);
native static final function float Square(float A);
native static final function float Exp(float A);
native static final function float Loge(float A);
native static final function float Sin(float A);
native static final function float Cos(float A);
native static final function float Tan(float A);
native static final function float Asin(float A);
native static final function float Acos(float A);
native static final function float Atan(float A);
native static final function float Atan2(float A, float B);
native static final function float FMin(float A, float B);
native static final function float FMax(float A, float B);
native static final function float FClamp(float V, float A, float B);
/** A half rounds up, towards positive infinity. */
native static final function int Round(float A);
native static final function int FFloor(float A);
native static final function int FCeil(float A);
native static final function float Lerp(float A, float B, float Alpha);
/** The Hermite curve between two points with their tangents. */
native static final function float FCubicInterp(float P0, float T0, float P1, float T1, float A);
native static final function float FInterpEaseInOut(float A, float B, float Alpha, float Exp);
/** Closes a share of the remaining distance. A speed of zero jumps to the target. */
native static final function float FInterpTo(float Current, float Target, float DeltaTime, float InterpSpeed);
native static final function float FInterpConstantTo(float Current, float Target, float DeltaTime, float InterpSpeed);
/** Maps a value from one range to another, clamped to it. A range runs from X to Y. */
native static final function float GetMappedRangeValue(Vector2D InputRange, Vector2D OutputRange, float Value);
native static final function float EvalInterpCurveFloat(const out InterpCurveFloat FloatCurve, float InVal);
native static final function Vector EvalInterpCurveVector(const out InterpCurveVector VectorCurve, float InVal);
native static final function Vector2D EvalInterpCurveVector2D(const out InterpCurveVector2D Vector2DCurve, float InVal);
native static final function float FInterpEaseIn(float A, float B, float Alpha, float Exp);
native static final function float FInterpEaseOut(float A, float B, float Alpha, float Exp);
native static final function float FPctByRange(float Value, float InMin, float InMax);
native static final function float GetRangeValueByPct(Vector2D Range, float Pct);
native static final function float GetRangePctByValue(Vector2D Range, float Value);
/** The angle of a unit direction in the XY plane, from -Pi to Pi. */
native static final function float GetHeadingAngle(Vector Dir);
/** The shortest turn from A1 to A2. */
native static final function float FindDeltaAngle(float A1, float A2);
/** The same angle, from -Pi to Pi. */
native static final function float UnwindHeading(float A);

// Random numbers. They come from the seeded generator of the VM, so a run can be repeated.

/** From 0 to Max - 1, or 0 if Max is not positive. */
native static final function int Rand(int Max);
/** At least 0, and below 1. */
native static final function float FRand();
native static final function float RandRange(float InMin, float InMax);
/** A unit vector. */
native static final function Vector VRand();
native static final function Vector VRandCone(Vector Dir, float ConeHalfAngleRadians);
native static final function Vector VRandCone2(Vector Dir, float HorizontalConeHalfAngleRadians, float VerticalConeHalfAngleRadians);
native static final function Rotator RotRand(optional bool bRoll);
/** An index, picked in proportion to its weight, or INDEX_NONE if nothing has weight. */
native final function int GetRandomOptionSumFrequency(const out array<float> FreqList);
native static final function Guid CreateGuid();

// Vectors

native static final preoperator Vector - (Vector A);
native static final operator(16) Vector * (Vector A, float B);
native static final operator(16) Vector * (float A, Vector B);
native static final operator(16) Vector * (Vector A, Vector B);
native static final operator(16) Vector / (Vector A, float B);
native static final operator(16) float Dot (Vector A, Vector B);
native static final operator(16) Vector Cross (Vector A, Vector B);
native static final operator(20) Vector + (Vector A, Vector B);
native static final operator(20) Vector - (Vector A, Vector B);
/** `>>` turns a vector by a rotator, and `<<` turns it back. */
native static final operator(22) Vector >> (Vector A, Rotator B);
native static final operator(22) Vector << (Vector A, Rotator B);
native static final operator(24) bool == (Vector A, Vector B);
native static final operator(26) bool != (Vector A, Vector B);
native static final operator(34) Vector *= (out Vector A, float B);
native static final operator(34) Vector /= (out Vector A, float B);
native static final operator(34) Vector *= (out Vector A, Vector B);
native static final operator(34) Vector += (out Vector A, Vector B);
native static final operator(34) Vector -= (out Vector A, Vector B);

native static final function float VSize(Vector A);
native static final function float VSize2D(Vector A);
native static final function float VSizeSq(Vector A);
native static final function float VSizeSq2D(Vector A);
/** The unit vector, or zero if A has next to no length. */
native static final function Vector Normal(Vector A);
native static final function Vector Normal2D(Vector A);
native static final function bool IsZero(Vector A);
/** The cosine of the angle between two vectors, seen from above. */
native static final function float NoZDot(Vector A, Vector B);
native static final function Vector VLerp(Vector A, Vector B, float Alpha);
native static final function Vector VInterpTo(Vector Current, Vector Target, float DeltaTime, float InterpSpeed);
native static final function Vector ClampLength(Vector V, float MaxLength);
native static final function Vector MirrorVectorByNormal(Vector InVect, Vector InNormal);
native static final function Vector ProjectOnTo(Vector X, Vector Y);
native static final function Vector PointProjectToPlane(Vector Point, Vector A, Vector B, Vector C);
native final function float PointDistToLine(Vector Point, Vector Line, Vector Origin, optional out Vector OutClosestPoint);
native final function float PointDistToSegment(Vector Point, Vector StartPoint, Vector EndPoint, optional out Vector OutClosestPoint);
/** The plane passes through Origin and faces along Orientation's Y axis. */
native final function float PointDistToPlane(Vector Point, Rotator Orientation, Vector Origin, optional out Vector OutClosestPoint);
/** Whether A is within Width of the line through Origin along Dir. */
native final function bool InCylinder(Vector Origin, Rotator Dir, float Width, Vector A, optional bool bIgnoreZ);
native final function Vector TransformVectorByRotation(Rotator SourceRotation, Vector SourceVector, optional bool bInverse);

native static final operator(16) Vector2D * (Vector2D A, float B);
native static final operator(16) Vector2D / (Vector2D A, float B);
native static final operator(20) Vector2D + (Vector2D A, Vector2D B);
native static final operator(20) Vector2D - (Vector2D A, Vector2D B);
native static final operator(34) Vector2D *= (out Vector2D A, float B);
native static final operator(34) Vector2D /= (out Vector2D A, float B);
native static final operator(34) Vector2D += (out Vector2D A, Vector2D B);
native static final operator(34) Vector2D -= (out Vector2D A, Vector2D B);
native static final function Vector2D Vect2D(float InX, float InY);

// Rotators. Their arithmetic does not wrap them to one turn.

native static final operator(16) Rotator * (Rotator A, float B);
native static final operator(16) Rotator * (float A, Rotator B);
native static final operator(16) Rotator / (Rotator A, float B);
native static final operator(20) Rotator + (Rotator A, Rotator B);
native static final operator(20) Rotator - (Rotator A, Rotator B);
native static final operator(24) bool == (Rotator A, Rotator B);
native static final operator(26) bool != (Rotator A, Rotator B);
native static final operator(34) Rotator *= (out Rotator A, float B);
native static final operator(34) Rotator /= (out Rotator A, float B);
native static final operator(34) Rotator += (out Rotator A, Rotator B);
native static final operator(34) Rotator -= (out Rotator A, Rotator B);
native static final operator(24) bool ClockwiseFrom (int A, int B);

native static final function Rotator MakeRotator(int Pitch, int Yaw, int Roll);
/** The forward, right and up directions. */
native static final function GetAxes(Rotator A, out Vector X, out Vector Y, out Vector Z);
native static final function GetUnAxes(Rotator A, out Vector X, out Vector Y, out Vector Z);
/** Axis 0 is forward, 1 right and 2 up. */
native static final function Vector GetRotatorAxis(Rotator A, int Axis);
native static final function Rotator OrthoRotation(Vector X, Vector Y, Vector Z);
/** The same angle, from -32768 to 32767. */
native static final function int NormalizeRotAxis(int Angle);
native static final function Rotator Normalize(Rotator R);
native static final function Rotator RLerp(Rotator A, Rotator B, float Alpha, optional bool bShortestPath);
native static final function Rotator RInterpTo(Rotator Current, Rotator Target, float DeltaTime, float InterpSpeed, optional bool bConstantInterpSpeed);
/** R, followed by RBasis. */
native static final function Rotator RTransform(Rotator R, Rotator RBasis);
/** The size of the shortest turn between two rotators, in degrees. */
native static final function float RDiff(Rotator A, Rotator B);
native static final function float RSize(Rotator R);
/** Shortens a turn so that it ends between two limits. */
native static final function ClampRotAxis(int ViewAxis, out int OutDeltaViewAxis, int MaxLimit, int MinLimit);
native static final function int ClampRotAxisFromBase(int Current, int Center, int MaxDelta);

// Quaternions and matrices

native static final operator(20) Quat + (Quat A, Quat B);
native static final operator(20) Quat - (Quat A, Quat B);
native static final operator(16) Matrix * (Matrix A, Matrix B);

/** The rotation B, followed by A. */
native static final function Quat QuatProduct(Quat A, Quat B);
native static final function float QuatDot(Quat A, Quat B);
native static final function Quat QuatInvert(Quat A);
native static final function Vector QuatRotateVector(Quat A, Vector B);
native static final function Quat QuatFindBetween(Vector A, Vector B);
native static final function Quat QuatFromAxisAndAngle(Vector Axis, float Angle);
native static final function Quat QuatFromRotator(Rotator A);
native static final function Rotator QuatToRotator(Quat A);
native static final function Quat QuatSlerp(Quat A, Quat B, float Alpha, optional bool bShortestPath);
native static final function Matrix MakeRotationMatrix(Rotator Rotation);
native static final function Matrix MakeRotationTranslationMatrix(Vector Translation, Rotator Rotation);
native static final function Vector TransformVector(Matrix TM, Vector A);
native static final function Vector InverseTransformVector(Matrix TM, Vector A);
/** As TransformVector, without the translation. */
native static final function Vector TransformNormal(Matrix TM, Vector A);
native static final function Vector InverseTransformNormal(Matrix TM, Vector A);
native static final function Rotator MatrixGetRotator(Matrix TM);
native static final function Vector MatrixGetOrigin(Matrix TM);
native static final function Vector MatrixGetAxis(Matrix TM, EAxis Axis);

// Colours. The operators leave the alpha of their colour, or of the left one, as it is. A Color's channels wrap.

native static final operator(16) Color * (Color A, float B);
native static final operator(16) Color * (float A, Color B);
native static final operator(20) Color + (Color A, Color B);
native static final operator(20) Color - (Color A, Color B);
native static final operator(16) LinearColor * (LinearColor A, float B);
native static final operator(20) LinearColor - (LinearColor A, LinearColor B);

native static final function Color MakeColor(byte R, byte G, byte B, optional byte A);
native static final function Color LerpColor(Color A, Color B, float Alpha);
native static final function LinearColor MakeLinearColor(float R, float G, float B, float A);
/** Scales each channel to the range 0 to 1, with no gamma. */
native static final function LinearColor ColorToLinearColor(Color OldColor);

// Strings. Positions count characters from 0, and are clamped to the string.

native static final operator(24) bool < (string A, string B);
native static final operator(24) bool > (string A, string B);
native static final operator(24) bool <= (string A, string B);
native static final operator(24) bool >= (string A, string B);
native static final operator(24) bool == (string A, string B);
native static final operator(26) bool != (string A, string B);
native static final operator(24) bool ~= (string A, string B);
native static final operator(40) string $ (coerce string A, coerce string B);
native static final operator(40) string @ (coerce string A, coerce string B);
native static final operator(44) string $= (out string A, coerce string B);
native static final operator(44) string @= (out string A, coerce string B);
native static final operator(45) string -= (out string A, coerce string B);

native static final function int Len(coerce string S);
native static final function string Left(coerce string S, int I);
native static final function string Right(coerce string S, int I);
/** J characters from position I, or all of the rest. */
native static final function string Mid(coerce string S, int I, optional int J);
/** The position of T in S, or -1. From the right, a match must end at or before StartPos. */
native static final function int InStr(coerce string S, coerce string T, optional bool bSearchFromRight, optional bool bIgnoreCase, optional int StartPos);
native static final function string Caps(coerce string S);
native static final function string Locs(coerce string S);
native static final function string Chr(int I);
/** The code of the first character, or 0. */
native static final function int Asc(string S);
native static final function string Repl(coerce string Src, coerce string Match, coerce string With, optional bool bCaseSensitive);
/** The tail of Text from the first SplitStr, or all of Text. */
native static final function string Split(coerce string Text, coerce string SplitStr, optional bool bOmitSplitStr);
/** What follows the last underscore. */
native static final function string GetRightMost(coerce string Text);
native static final function array<string> SplitString(string Source, optional string Delimiter = ",", optional bool bCullEmpty);
native static final function ParseStringIntoArray(string BaseString, out array<string> Pieces, string Delim, bool bCullEmpty);
native static final function JoinArray(array<string> StringArray, out string OutResult, optional string Delim = ",", optional bool bIgnoreBlanks = true);

native static final function bool IsGuidValid(const out Guid InGuid);
native static final function InvalidateGuid(out Guid InGuid);
native static final function string GetStringFromGuid(const out Guid InGuid);
native static final function Guid GetGuidFromString(const out string InGuidString);

// Names, objects and reflection

native static final operator(24) bool == (name A, name B);
native static final operator(26) bool != (name A, name B);
native static final operator(24) bool == (Object A, Object B);
native static final operator(26) bool != (Object A, Object B);
native static final operator(24) bool == (Interface A, Interface B);
native static final operator(26) bool != (Interface A, Interface B);

native final function bool IsA(name ClassName);
native static final function bool ClassIsChildOf(class TestClass, class ParentClass);
/** The names of the outers and of the object, joined by dots. */
native static final function string PathName(Object CheckObject);
native final function name GetPackageName();
/** Whether this is an actor that has been destroyed. */
native final function bool IsPendingKill();
/** The name of value I of `enum'E'`, or None. */
native static final function name GetEnum(Object E, coerce int I);
/** The value with that name, or INDEX_NONE. */
native static final function int EnumFromString(Object E, coerce name ValueName);
/** Finds a class as "Package.Class" or "Class", or an enum as "Package.Class.Enum". */
native static final function Object FindObject(string ObjectName, class ObjectClass);
/** As FindObject, with a warning if there is none. */
native static final function Object DynamicLoadObject(string ObjectName, class ObjectClass, optional bool MayFail);
/** A variable in the syntax of defaultproperties, or "" if there is none of that name. */
native function string GetPropertyText(string PropName);
native function bool SetPropertyText(string PropName, string PropValue);

// Logging

native static final function LogInternal(coerce string S, optional name Tag);
native static final function WarnInternal(coerce string S);
native static final function name GetFuncName();
native static final function string GetScriptTrace();
native static final function ScriptTrace();

// States

/** With no state given, it stays in this one. 'Auto' is the auto state, and '' is no state. */
native final function GotoState(optional name NewState, optional name Label, optional bool bForceEvents, optional bool bKeepStack);
native final function PushState(name NewState, optional name NewLabel);
native final function PopState(optional bool bPopAll);
native final function name GetStateName();
native final function bool IsInState(name TestState, optional bool bTestStateStack);
native final function bool IsChildState(name TestState, name TestParentState);
native final function DumpStateStack();
/** Stops the world from calling an event, such as Tick or Timer, until Enable or the next change of state. */
native final function Disable(name ProbeFunc);
native final function Enable(name ProbeFunc);

event BeginState(name PreviousStateName);
event EndState(name NextStateName);
event PushedState();
event PoppedState();
event PausedState();
event ContinuedState();
