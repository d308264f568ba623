class Jumper extends Part;

state Start
{
	event BeginState()
	{
		if (Mode == 1) GotoState('Start', 'Other');
		if (Mode == 2) GotoState('');
		if (Mode == 3) GotoState('Finish');
	}
Begin:
	Say("Begin");
	Stop;
Other:
	Say("Other");
}

state Finish
{
Begin:
	Say("Finish");
}
