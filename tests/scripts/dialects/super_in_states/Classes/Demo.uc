// usc run --dialect ue1
// Unreal Tournament 469d prints these lines, where the class is an actor.
class Demo extends Commandlet imports(Tools);

function int First(int Numbers[])
{
	return Numbers;
}

event int Main(string Parms)
{
	local Low Subject;
	local Demo Nobody;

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
	Log(self.Twice(2) @ Class.static.Twice(3)); // expect: 4 6
	Log(Nobody.Twice(2)); // warning: Accessed None
	// expect: 0
	return 0;
}
