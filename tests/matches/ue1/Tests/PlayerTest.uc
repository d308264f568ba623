class PlayerTest extends MatchTest;

latent function TestAPlayerIsAPawn()
{
	local PlayerPawn Ana, Bo;

	StartGame(class'GameInfo');
	Ana = Login("Ana");
	Bo = Login("Bo");
	AssertSame(Bo, Level.PawnList);
	AssertSame(Ana, Bo.NextPawn);
	AssertSame(Ana, Ana.Player.Actor);
	AssertSame(Level, Ana.Region.Zone);
	Ana.SetLocation(vect(0,0,0));
	Walk(Ana, vect(0,1,0));
	Sleep(2);
	AssertNear(Ana.GroundSpeed, Ana.Velocity.Y, 0.1);
	Aim(Ana, Ana.Location + vect(-100,0,100));
	AssertNear(8192, Ana.ViewRotation.Pitch, 1);
	Shoot(Ana);
	AssertEqual(1, Ana.Shots);
	Logout(Bo);
	AssertSame(Ana, Level.PawnList);
}

function TestAnUnknownClassIsRefused()
{
	StartGame(class'GameInfo');
	AssertNone(Login("Ana", "Class=No.Such"));
	AssertTrue(InStr(LoginError, "?Class=") >= 0);
}

function TestSpawnNotifyHearsOfItsClass()
{
	local Tagger Listener;

	StartGame(class'GameInfo');
	Listener = Spawn(class'Tagger');
	Listener.ActorClass = class'Pawn';
	AssertEqual('Seen', Login("Ana").Tag);
	AssertNotEqual('Seen', Spawn(class'Tagger').Tag);
}

latent function TestAMonsterHearsTurnsAndSees()
{
	local Guard Monster;
	local PlayerPawn Ana;

	StartGame(class'GameInfo');
	Monster = Spawn(class'Guard');
	Ana = Login("Ana");
	Ana.SetLocation(vect(-500,0,0));
	Sleep(1);
	AssertNone(Monster.Seen, "she is behind it");
	Ana.MakeNoise(1);
	Sleep(3);
	AssertSame(Ana, Monster.Seen);
	AssertNear(-400, Monster.Location.X, 40);
}
