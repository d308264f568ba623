class NetworkTest extends MatchTest;

var PlayerController Ana, Bo;
var Beacon B, Other;
var string Found;

event SetUp()
{
	StartGame(class'GameInfo');
	Ana = Connect("Ana");
	Bo = Connect("Bo");
	B = Spawn(class'Beacon', Ana);
}

/** What each of the two clients has. */
function string Both(Actor Original, name Variable)
{
	return ClientValue(Ana, Original, Variable) @ ClientValue(Bo, Original, Variable);
}

function TestNothingCrossesBetweenSteps()
{
	AssertFalse(IsOnClient(Ana, B));
	B.Charge = 1;
	Replicate();
	B.Charge = 2;
	AssertEqual("1 1", Both(B, 'Charge'));
	Replicate();
	AssertEqual("2 2", Both(B, 'Charge'));
}

function TestEventsOfACopy()
{
	B.Charge = 5;
	Replicate();
	Replicate();
	AssertEqual("Post0;Receive5;Net5;", ClientValue(Bo, B, 'Events'));
}

function TestRoles()
{
	B.RemoteRole = ROLE_AutonomousProxy;
	Replicate();
	AssertEqual("ROLE_AutonomousProxy ROLE_SimulatedProxy", Both(B, 'Role'));
	AssertEqual("ROLE_Authority ROLE_Authority", Both(B, 'RemoteRole'));
	AssertTrue(B.RemoteRole == ROLE_AutonomousProxy);
	AssertEqual("Pre0;Post0;", Left(ClientValue(Ana, B, 'Events'), 11));
}

function TestConditions()
{
	B.Secret = 1;
	B.Serial = 2;
	B.Gated = 3;
	B.Unlisted = 4;
	Replicate();
	B.Serial = 9;
	Replicate();
	AssertEqual("1 0, 2 2, 0 0, 0 0", Both(B, 'Secret') $ "," @ Both(B, 'Serial') $ "," @ Both(B, 'Gated') $ "," @ Both(B, 'Unlisted'));
	B.bOpen = true;
	Replicate();
	AssertEqual("0 0", Both(B, 'Gated'), "nothing replicated has changed, so it is not dirty");
	B.Charge++;
	Replicate();
	AssertEqual("3 3", Both(B, 'Gated'));
}

function Spoil()
{
	B.Charge = 99;
	class'Beacon'.default.Charge = 7;
}

function TestAClientsOwnChangesStay()
{
	Replicate();
	OnClient(Ana, 'Spoil');
	Replicate();
	AssertEqual("99 0 0 0", Both(B, 'Charge') @ B.Charge @ class'Beacon'.default.Charge);
}

function CheckValues()
{
	AssertTrue(B.Where == vect(1,-3,0));
	AssertTrue(B.Facing == rot(256,65280,0));
	AssertEqual("6 0 0 3", B.Slots[2] @ B.List.Length @ B.Last.Trail.Length @ int(10 * B.Last.At.X) / 10);
	AssertSame(B, B.Last.By);
	AssertSame(class'Flare', B.Kind);
	AssertSame(Sound'Alarms.Beep', B.Thing);
	AssertNone(B.Friend);
}

function TestValuesLoseWhatPacketsDo()
{
	B.Where = vect(1.4,-2.6,0.2);
	B.Facing = rot(300,-1,255);
	B.Slots[2] = 6;
	B.List[0] = 1;
	B.Last.At.X = 2.7;
	B.Last.Trail[0] = 1;
	B.Last.By = B;
	B.Kind = class'Flare';
	B.Thing = Sound'Alarms.Beep';
	B.Friend = Level.Game;
	Replicate();
	OnClient(Bo, 'CheckValues');
}

function FindFriend()
{
	Other = Beacon(B.Friend);
	Found = string(Other != None);
}

latent function TestRelevance()
{
	local Flare F;

	F = Spawn(class'Flare', Ana);
	F.bHidden = true;
	B.Friend = F;
	Replicate();
	AssertEqual("True False", IsOnClient(Ana, F) @ IsOnClient(Bo, F));
	OnClient(Bo, 'FindFriend');
	AssertEqual("False", Found);

	F.bHidden = false;
	Replicate();
	OnClient(Bo, 'FindFriend');
	AssertSame(F, Other, "the reference follows once the actor is there");

	F.bOnlyRelevantToOwner = true;
	Sleep(4);
	Replicate();
	AssertTrue(IsOnClient(Bo, F));
	Sleep(2);
	Replicate();
	AssertEqual("True False", IsOnClient(Ana, F) @ IsOnClient(Bo, F));
}

function ReadDefault()
{
	Found = class'Beacon'.default.Events;
}

function TryDestroy()
{
	AssertFalse(B.Destroy());
}

function TestOnlyTheServerDestroys()
{
	Replicate();
	OnClient(Ana, 'TryDestroy');
	B.Destroy();
	OnClient(Ana, 'ReadDefault');
	AssertEqual("", Found);
	Replicate();
	OnClient(Ana, 'ReadDefault');
	AssertEqual("Destroyed", Found);
}

function TestTearingOff()
{
	Replicate();
	B.bTearOff = true;
	B.Charge = 1;
	Replicate();
	B.Charge = 2;
	Replicate();
	AssertEqual("ROLE_Authority 1", ClientValue(Bo, B, 'Role') @ ClientValue(Bo, B, 'Charge'));
	AssertEqual("Torn1;", Right(ClientValue(Bo, B, 'Events'), 6));
	AssertFalse(IsOnClient(Connect("Cy"), B));
}

function TestATemporaryActorIsSentOnce()
{
	B.bNetTemporary = true;
	B.Charge = 1;
	Replicate();
	B.Charge = 2;
	Replicate();
	AssertEqual("1 1", Both(B, 'Charge'));
}

function Forget()
{
	B.Events = "";
}

function TestCallsReachTheOwnerBeforeVariables()
{
	Replicate();
	OnClient(Ana, 'Forget');
	OnClient(Bo, 'Forget');
	Forget();
	B.Charge = 5;
	AssertEqual(0, B.ClientFlash(1, B, vect(1.6,0,0)));
	B.ClientPlain();
	B.ClientFlash(2);
	Replicate();
	AssertEqual("Flash1True20@0;Flash2False0@0;Receive5; Receive5;", Both(B, 'Events') $ B.Events);
}

function TestAnOverrideIsSent()
{
	B = Spawn(class'Flare', Bo);
	B.ClientFlash(4);
	Replicate();
	AssertEqual("Flash8False0@0;", Right(ClientValue(Bo, B, 'Events'), 15));
}

function TestWithNoOwningClientACallRunsOnTheServer()
{
	B.SetOwner(None);
	AssertEqual(1, B.ClientFlash(1));
	B.SetOwner(Login("Cy"));
	AssertEqual(1, B.ClientFlash(1));
}

function Ask()
{
	B.ServerAsk(1);
	B.ServerAsk(2, Ana);
	AssertEqual(0, B.Asked);
	Other = Spawn(class'Beacon');
	Other.ServerAsk(3);
	AssertEqual(3, Other.Asked, "the client has authority over what it spawns");
}

function TestOnlyTheOwnersCallsReachTheServer()
{
	Replicate();
	OnClient(Bo, 'Ask');
	OnClient(Ana, 'Ask');
	AssertEqual(0, B.Asked);
	Replicate();
	AssertEqual(12, B.Asked);
	AssertSame(Ana, B.Friend);
}

function CheckLevel()
{
	AssertTrue(Level.NetMode == NM_Client);
	AssertNone(Level.Game);
	AssertNone(Bo);
	AssertTrue(Ana.Role == ROLE_AutonomousProxy);
}

latent function TestClientsTickWithTheServer()
{
	local Flare F;

	F = Spawn(class'Flare');
	bAutoReplicate = true;
	F.Charge = 3;
	Sleep(1);
	AssertEqual("3 3", Both(F, 'Charge'));
	AssertNear(F.Ticks, int(ClientValue(Bo, F, 'Ticks')), 1);
	OnClient(Ana, 'CheckLevel');
	Logout(Bo);
	Sleep(1);
	AssertTrue(IsOnClient(Ana, F));
}
