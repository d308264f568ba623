// The least that a game's Core needs for these tests, in every dialect.
class Object
	native
	noexport;

var native const Object Outer;
var native const name Name;
var native const class Class;

struct Vector
{
	var float X, Y, Z;
};

struct Rotator
{
	var int Pitch, Yaw, Roll;
};

native(129) static final preoperator bool !(bool A);
native(130) static final operator(30) bool &&(bool A, skip bool B);
native(146) static final operator(20) int +(int A, int B);
native(150) static final operator(24) bool <(int A, int B);
native(154) static final operator(24) bool ==(int A, int B);
native(163) static final preoperator int ++(out int A);
native(165) static final postoperator int ++(out int A);
native(172) static final operator(16) float /(float A, float B);
native(112) static final operator(40) string $(coerce string A, coerce string B);
native(231) static final function Log(coerce string S, optional name Tag);
native(256) final latent function Sleep(float Seconds);
native(304) final iterator function AllObjects(class<Object> Base, out Object Found);

event BeginState();
