class Sleeper extends Part;

auto state Dozing
{
Begin:
	Sleep(0); Say("0");
	Sleep(1.49 * Now().Dt); Say("1.49");
	Sleep(1.5 * Now().Dt); Say("1.5");
	Sleep(2 * Now().Dt); Say("2");
	GotoState('Ping');
}

// Only a change to another state counts towards the five of a turn.
state Ping
{
Begin:
	Say(++Mode);
	if (Mode < 7)
		GotoState('Ping');
	GotoState('Pong');
}

state Pong
{
Begin:
	Say(++Mode);
	if (Mode < 14)
		GotoState('Ping');
}
