class Object abstract native;

var native const Object Outer;
var native const name Name;
var native const class Class;

struct Vector { var float X, Y, Z; };

native static final preoperator bool ! (bool A);
native static final operator(30) bool && (bool A, skip bool B);
native static final operator(16) int / (int A, int B);
native static final operator(20) int + (int A, int B);
native static final operator(20) int - (int A, int B);
native static final operator(24) bool < (int A, int B);
native static final operator(34) int += (out int A, int B);
native static final preoperator int ++ (out int A);
native static final postoperator int ++ (out int A);
native static final operator(16) float * (float A, float B);
native static final operator(16) Vector * (Vector A, float B);
native static final operator(20) Vector + (Vector A, Vector B);
native static final operator(40) string $ (coerce string A, coerce string B);
native static final operator(26) bool != (Object A, Object B);
native static final function string Mid(coerce string S, int I, optional int J);
native static final function LogInternal(coerce string S, optional name Tag);
native function bool SetPropertyText(string PropName, string PropValue);
native final function GotoState(optional name NewState, optional name Label, optional bool bForceEvents, optional bool bKeepStack);
native final function PushState(name NewState, optional name NewLabel);
native final function PopState(optional bool bPopAll);

event BeginState(name PreviousStateName);
