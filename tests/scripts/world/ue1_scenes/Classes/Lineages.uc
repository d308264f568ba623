class Lineages extends Scene;

function Step()
{
	local Elder E;

	E = Elder(Make(class'Younger', 'Younger'));
	E.Greet();
	E.GotoState('First'); E.Greet();
	E.GotoState('Second'); E.Greet();
	E.GotoState('First'); E.Greet();
	E.GotoState('Auto'); E.Greet();
	E.GotoState('');
	E.Destroy();
	bOver = true;
}
