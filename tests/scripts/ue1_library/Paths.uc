// usc run --dialect ue1
// The expected output is that of Unreal Tournament 469d.
class Paths extends Commandlet;

event int Main(string Params)
{
	Log(Function'Log' @ Function'Core.Log' @ Function'Log'.Name); // expect: Core.Object.Log Core.Object.Log Log
	Log(Struct'Vector'); // expect: Core.Object.Vector
	Log(default.Outer @ class'Actor'.default.Outer @ class'Actor'.Outer); // expect: None None Engine
	return 0;
}
