// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Singulars extends Commandlet;

var Singulars Other;
var string Trace;

singular function int Bounce(int Depth)
{
	Trace = Trace @ Depth;
	return Other.Bounce(Depth + 1) + Bounce(Depth + 10) + 1;
}

singular function First() { Trace = Trace @ "first"; Second(); Second(); }
singular function Second() { Trace = Trace @ "second"; First(); }
singular function Enter() { Trace = Trace @ "global"; GotoState('Inside'); Enter(); }

state Inside
{
	singular function Enter() { Trace = Trace @ "state"; Global.Enter(); Enter(); }
}

event int Main(string Params)
{
	Other = new class'Singulars';
	Other.Other = Self;
	Log(Bounce(0) $ Trace); // expect: 2 0
	Trace = "then";
	First();
	Enter();
	Log(Trace); // expect: then first second second global state
	return 0;
}
