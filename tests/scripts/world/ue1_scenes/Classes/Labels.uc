class Labels extends Scene;

function Step()
{
	local Part P;
	local int Mode;

	for (Mode = 1; Mode <= 3; Mode++)
	{
		P = Make(class'Jumper', 'Jumper');
		P.Mode = Mode;
		P.GotoState('Start');
	}
	bOver = true;
}
