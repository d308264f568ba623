/** The root of every class. It declares the structs, operators and functions that all dialects have. */
class Object
	abstract
	native;

var native const Object Outer;
var native const name Name;
var native const class Class;

const MaxInt = 0x7FFFFFFF;
const Pi = 3.14159265;

struct Vector { var float X, Y, Z; };
struct Rotator { var int Pitch, Yaw, Roll; };
struct Quat { var float X, Y, Z, W; };
struct Plane extends Vector { var float W; };
/** Rows: three axes, then the origin. Vectors multiply from the left. */
struct Matrix { var Plane XPlane, YPlane, ZPlane, WPlane; };
struct Box { var Vector Min, Max; var byte IsValid; };
struct Guid { var int A, B, C, D; };
`include(Color.uci)

// Bools. The number after `operator` is its precedence, and lower binds tighter.

native static final preoperator bool ! (bool A);
native static final operator(24) bool == (bool A, bool B);
native static final operator(26) bool != (bool A, bool B);
native static final operator(30) bool && (bool A, skip bool B);
native static final operator(30) bool ^^ (bool A, bool B);
native static final operator(32) bool || (bool A, skip bool B);

// Bytes. All other arithmetic on them is that of ints.

native static final operator(34) byte *= (out byte A, byte B);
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
native static final function float FMin(float A, float B);
native static final function float FMax(float A, float B);
native static final function float FClamp(float V, float A, float B);

// Random numbers. They come from the seeded generator of the VM, so a run can be repeated.

/** From 0 to Max - 1, or 0 if Max is not positive. */
native static final function int Rand(int Max);
/** At least 0, and below 1. */
native static final function float FRand();
native static final function float RandRange(float InMin, float InMax);
/** A unit vector. */
native static final function Vector VRand();
native static final function Rotator RotRand(optional bool bRoll);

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
/** The unit vector, or zero if A has next to no length. */
native static final function Vector Normal(Vector A);
native static final function Vector MirrorVectorByNormal(Vector InVect, Vector InNormal);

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

/** The forward, right and up directions. */
native static final function GetAxes(Rotator A, out Vector X, out Vector Y, out Vector Z);
native static final function GetUnAxes(Rotator A, out Vector X, out Vector Y, out Vector Z);
native static final function Rotator OrthoRotation(Vector X, Vector Y, Vector Z);
native static final function Rotator Normalize(Rotator R);

// Quaternions and matrices

/** The rotation B, followed by A. */
native static final function Quat QuatProduct(Quat A, Quat B);
native static final function Quat QuatInvert(Quat A);
native static final function Vector QuatRotateVector(Quat A, Vector B);
native static final function Quat QuatFindBetween(Vector A, Vector B);
native static final function Quat QuatFromAxisAndAngle(Vector Axis, float Angle);
native static final function Quat QuatFromRotator(Rotator A);
native static final function Rotator QuatToRotator(Quat A);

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
native static final function string Caps(coerce string S);
native static final function string Locs(coerce string S);
native static final function string Chr(int I);
/** The code of the first character, or 0. */
native static final function int Asc(string S);
native static final function string Repl(coerce string Src, coerce string Match, coerce string With, optional bool bCaseSensitive);

// Names, objects and reflection

native static final operator(24) bool == (name A, name B);
native static final operator(26) bool != (name A, name B);
native static final operator(24) bool == (Object A, Object B);
native static final operator(26) bool != (Object A, Object B);

native final function bool IsA(name ClassName);
native static final function bool ClassIsChildOf(class TestClass, class ParentClass);
/** The name of value I of `enum'E'`, or None. */
native static final function name GetEnum(Object E, coerce int I);
/** Finds a class as "Package.Class" or "Class", or an enum as "Package.Class.Enum". */
native static final function Object FindObject(string ObjectName, class ObjectClass);
/** As FindObject, with a warning if there is none. */
native static final function Object DynamicLoadObject(string ObjectName, class ObjectClass, optional bool MayFail);
/** A variable in the syntax of defaultproperties, or "" if there is none of that name. */
native function string GetPropertyText(string PropName);
native function bool SetPropertyText(string PropName, string PropValue);

// Settings. Saving changes the VM's own copy of them, and writes no file.

/** A text from the package's .int file. */
native static function string Localize(string SectionName, string KeyName, string PackageName);
native final function SaveConfig();
native static final function StaticSaveConfig();
native final function ClearConfig(optional string PropertyName);
native static final function StaticClearConfig(optional string PropertyName);

// States

native final function name GetStateName();
/** Stops the world from calling an event until Enable or the next change of state. In UE1 and UE2, scripts cannot call a probe function such as Touch either. */
native final function Disable(name ProbeFunc);
native final function Enable(name ProbeFunc);

`include(ObjectLibrary.uci)
