class RunawayThroughNatives extends Commandlet;

state Restless
{
	event BeginState(name Previous)
	{
		GotoState('Restless',, true); // error: nested calls from natives
	}
}

event int Main(string Params)
{
	GotoState('Restless');
	return 0;
}
