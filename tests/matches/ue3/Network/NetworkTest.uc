class NetworkTest extends MatchTest;

var PlayerController Ana, Bo;
var Beacon B;

event SetUp()
{
	StartGame(class'GameInfo');
	Ana = Connect("Ana");
	Bo = Connect("Bo");
	B = Spawn(class'Beacon', Ana);
}

function TestReplicatedEventComesForEachChange()
{
	B.Charge = 1;
	B.Hue = 2;
	B.Quiet = 3;
	Replicate();
	B.Charge = 1;
	B.Hue = 4;
	Replicate();
	B.Quiet = 5;
	Replicate();
	AssertEqual("Post0;Charge123;Hue123;Hue143;", ClientValue(Bo, B, 'Events'));
	AssertEqual("Post0;", B.Events);
}

function TestCallsGoThereAndBack()
{
	B.ClientFlash();
	Replicate();
	AssertEqual("Post0;Flash7; Post0; 0", ClientValue(Ana, B, 'Events') @ ClientValue(Bo, B, 'Events') @ B.Asked);
	B.GotoState('Busy');
	Replicate();
	AssertEqual(-8, B.Asked, "the server's state picks the version");
}

function Flash()
{
	B.ClientFlash(1);
	AssertEqual("Post0;Flash1;", B.Events);
}

function TestACallForThisMachineRunsAtOnce()
{
	B.ServerAsk(4);
	AssertEqual(4, B.Asked);
	Replicate();
	OnClient(Bo, 'Flash');
	Replicate();
	AssertEqual(4, B.Asked, "Bo does not own it");
}
