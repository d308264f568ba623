class Demo extends Commandlet;

enum Canvas { CANVAS_Blank };

`if(`notdefined(RETAIL))
var int Cheats;
`end

delegate OnPick(int Index);

function bool Picked(int Index)
{
	`log("picked" @ Index @ Cheats);
	return true;
}

static function int Mix(out array<Object> List, Object Other, optional int Result = 5)
{
	List.InsertItem(0, Other);
	List.AddItem(List[1]);
	return Result;
}

static function Demo Make()
{
	local Demo Made;

	Made = new class'Demo';
	Made.OnPick = Picked;
	return Made;
}

function string Named(Enum Kind)
{
	return string(Kind.Name);
}

event int Main(string Params)
{
	local array<Demo> Demos;
	local Object Any;

	Demos.AddItem(self);
	Any = new class'Canvas';
	Canvas(Any).Reset();
	`log(class'Demo'.static.Mix(Demos, Any) @ Demos.Length @ bool(Demos[0]) @ bool(Demos[2]) @ Canvas(Any).Scale);
	Cheats = 1;
	OnPick = Picked;
	OnPick(3);
	Make().OnPick(4);
	Demos = false ? Demos : None;
	`log(Demos.Length @ Named(Enum'Canvas'));
	Any = new class'Guard';
	Guard(Any).Work();
	return 0;
}

defaultproperties
{
	Cheats=9
}x
