// usc run --dialect ue1 --exec Demo.Start
// Unreal Tournament 469d prints these lines.
class Demo extends Actor imports(Tools);

function int First(int Numbers[])
{
	return Numbers;
}

event PostBeginPlay()
{
	local Low Subject;

	Subject = Spawn(class'Low');
	Subject.GotoState('Busy');
	Subject.Go();
	// expect: Top.Work
	// expect: Middle.Rest
	// expect: argument
	// expect: 0
	Subject.GotoState('Alone');
	Subject.Go();
	// expect: Middle.Work
	Log(Twice(First(4))); // expect: 8
	Log(Mood()); // expect: Calm
}

exec function Start();
