class NetworkTest extends MatchTest;

var PlayerPawn Ana, Bo;
var Beacon B;

event SetUp()
{
	StartGame(class'GameInfo');
	Ana = Connect("Ana");
	Bo = Connect("Bo");
	B = Spawn(class'Beacon', Ana);
	B.Charge = 5;
}

latent function TestEventsOfACopy()
{
	Replicate();
	Sleep(0.1);
	AssertEqual("Post0;Net5;Tick5;", ClientValue(Bo, B, 'Events'));
	AssertEqual("Post0;Tick5;", B.Events);
}

latent function TestADumbProxyHasNoTurn()
{
	B.RemoteRole = ROLE_DumbProxy;
	Replicate();
	Sleep(0.1);
	AssertEqual("Post0;Net5;", ClientValue(Bo, B, 'Events'));
}

function TestThePlayersOwnPawnFollowsTheServer()
{
	Replicate();
	Ana.SetLocation(vect(10.5,20,300));
	Replicate();
	AssertEqual(Ana.GetPropertyText("Location"), ClientValue(Ana, Ana, 'Location'));
}

function WishForMore()
{
	B.Wish = 100;
}

function TestTheOwnersVariablesReachTheServerBeforeItsCalls()
{
	B.ClientFlash(3);
	Replicate();
	OnClient(Bo, 'WishForMore');
	Replicate();
	AssertEqual("3 3", B.Wish @ B.Asked);
}
