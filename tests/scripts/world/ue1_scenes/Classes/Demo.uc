// Plays each scene in turn. The expected output is what Unreal Tournament 469d printed.
class Demo extends Info;

var class<Scene> Scenes[9];
var Scene Current;
var int Next;

event PostBeginPlay()
{
	// It keeps the world going.
	SetTimer(1000, false);
}

event Tick(float DeltaTime)
{
	local Part P;

	if (Current != None && !Current.bOver)
		return;
	foreach AllActors(class'Part', P)
	{
		P.bQuiet = true;
		P.Destroy();
	}
	if (Current != None)
		Current.Destroy();
	if (Next == ArrayCount(Scenes))
		Destroy();
	else
	{
		Log("--" @ Scenes[Next].Name);
		Current = Spawn(Scenes[Next++]);
	}
}

defaultproperties
{
	Scenes(0)=Class'Births'
	Scenes(1)=Class'Deaths'
	Scenes(2)=Class'Turns'
	Scenes(3)=Class'Timers'
	Scenes(4)=Class'Sleeps'
	Scenes(5)=Class'Labels'
	Scenes(6)=Class'Probes'
	Scenes(7)=Class'Searches'
	Scenes(8)=Class'Lineages'
}
