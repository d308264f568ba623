// The list of a class follows spawning and destroying, also in the middle of a loop over it.
class Demo extends Commandlet;

function Raise(class<Flag> Kind, int Number)
{
	Spawn(Kind).Number = Number;
}

function string All(class<Flag> Kind)
{
	local Flag Each;
	local string Text;

	foreach AllActors(Kind, Each)
		Text @= Each.Number;
	return "[" $ Text $ " ]";
}

event int Main(string Params)
{
	local Flag Each, Inner;
	local int I;

	Raise(class'Flag', 1);
	Raise(class'RedFlag', 2);
	`log(All(class'Flag') @ All(class'RedFlag') @ All(None)); // expect: [ 1 2 ] [ 2 ] [ ]
	foreach AllActors(class'Flag', Each)
	{
		if (Each.Number != 1)
			continue;
		for (I = 3; I < 60; I++)
		{
			Raise(class'RedFlag', I);
			foreach AllActors(class'Flag', Inner)
				if (Inner.Number % 20 != 0)
					Inner.Destroy();
		}
	}
	`log(All(class'Flag') @ All(class'RedFlag')); // expect: [ 20 40 ] [ 20 40 ]
	return 0;
}
