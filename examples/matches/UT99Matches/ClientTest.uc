class ClientTest extends MatchTest;

var Siren Alarm;

function CheckCopy()
{
	AssertEqual(11, Alarm.Volume);
	AssertTrue(Alarm.bGlows);
	AssertFalse(Alarm.bWails);
}

function TestAClientShowsAMissingSimulated()
{
	local PlayerPawn Ana;

	StartGame(class'DeathMatchPlus');
	Ana = Connect("Ana");
	Alarm = Spawn(class'Siren');
	Alarm.Volume = 11;
	Replicate();
	AssertTrue(Alarm.bWails);
	OnClient(Ana, 'CheckCopy');
}
