class Walking extends Commandlet;

#exec OGRE IMPORT FILE=rock.material

const DRY = Material'Rock';

var Material Wet, Bare;
var Object Anything;

function Literals()
{
	`log(DRY.GetType() @ DRY.GetName() @ DRY.Class); // expect: material Rock Material
	`log((DRY == Material'ROCK') @ (Bare == DRY) @ (Material'None' == None)); // expect: True True True
	`log(Wet.GetAssetName() @ (Wet == Asset'Rock/Wet.None')); // expect: Rock/Wet.None True
	`log(GpuProgram'Rock'.GetString() @ (Anything == GpuProgram'Rock')); // expect: glsl True
	`log(OgreObject'sampler Smooth'.GetChild("filtering").GetString()); // expect: trilinear
	`log(OgreObject'weather'.FindByType("wind").GetInt() @ OgreObject'weather#2'.FindByType("wind").GetInt()); // expect: 3 4
	`log((DynamicLoadObject("rock", class'Material') == DRY) @ FindObject("Rock", class'Scene')); // expect: True None
}

function Tree()
{
	local AssetNode Pass, Node;
	local string Text;

	Pass = DRY.FindByName("Main");
	`log((Pass == DRY.FindByType("pass")) @ (Pass.GetParent().GetParent() == DRY) @ DRY.GetParent()); // expect: True True None
	`log(Pass.GetPreviousSibling() @ (Pass.GetNextSibling().GetPreviousSibling() == Pass)); // expect: None True
	`log(Pass.GetFirstChild().IsProperty() @ Pass.IsProperty() @ Pass.GetFirstChild().GetFirstChild()); // expect: True False None
	`log(PathName(Pass.GetNextSibling().GetNextSibling())); // expect: Material'Rock'.technique.pass#2
	`log(DRY.FindByName("Moss.2").GetFirstChild().GetString()); // expect: wet moss.png
	`log(DRY.GetChild("pass") @ DRY.FindByName("main") @ DRY.FindByName("") @ DRY.FindById("")); // expect: None None None None
	foreach Pass.GetParent().ChildNodes(Node) Text $= "[" $ Node.GetType() @ Node.GetName() $ "]";
	`log(Text); // expect: [pass Main][pass ][pass ]
	Text = "";
	foreach Wet.AllNodes(Node, "param_named") Text $= Node.GetString();
	`log(Text @ Node); // expect: ab None
	`log(Wet.GetFirstChild().GetBool() @ Wet.GetChild("receive_shadows").GetBool()); // expect: True False
}

function Values()
{
	local AssetNode Diffuse, Parameter;
	local Color Bytes;

	Diffuse = DRY.FindByType("diffuse");
	`log(Diffuse.GetValueCount() @ Diffuse.GetFloat(1) @ Diffuse.GetLinearColor().A); // expect: 4 0.5000 0.2500
	`log(Diffuse.GetVector(1) == vect(0.5, 0, 0.25)); // expect: True
	Bytes = DRY.FindByType("ambient").GetColor();
	`log(Bytes.R @ Bytes.G @ Bytes.B @ Bytes.A); // expect: 51 102 153 255
	Parameter = DRY.FindByType("param_named");
	`log(Parameter.GetInt(2) @ Parameter.GetPreviousSibling().GetFloat(2)); // expect: 16777217 1.5000

	Diffuse.GetFloat(4); // warning: Material'Rock'.technique.pass Main.diffuse has no value at index 4; it has 4
	Diffuse.GetString(-1); // warning: has no value at index -1
	Diffuse.GetVector(MaxInt); // warning: has no value at index 2147483647
	Parameter.GetInt(); // warning: has `b` at index 0, which is no number
	Diffuse.GetBool(1); // warning: has `0.5` at index 1, which is neither true nor false
}

event int Main(string Params)
{
	Literals();
	Tree();
	Values();
	return 0;
}

defaultproperties
{
	Wet=Material'Rock/Wet.None'
	Bare=Rock
	Anything=GpuProgram'Rock'
}
