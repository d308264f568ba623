class PlayersTest extends Duel;

function TestTheLevel()
{
	local NavigationPoint Point;
	local int Starts[2];

	Begin();
	AssertTrue(Level.NetMode == NM_DedicatedServer);
	AssertSame(Level.PhysicsVolume, Ana.Pawn.PhysicsVolume);
	AssertSame(Bo, Level.ControllerList);
	AssertSame(Ana, Ana.Player.Actor);
	AssertNotNone(NetConnection(Ana.Player));
	for (Point = Level.NavigationPointList; Point != None; Point = Point.NextNavigationPoint)
		Starts[PlayerStart(Point).TeamNumber]++;
	AssertEqual("16 16", Starts[0] @ Starts[1]);
	Logout(Bo);
	AssertSame(Ana, Level.ControllerList);
}

function TestATestsOwnStartsReplaceTheRing()
{
	Place(class'PlayerStart', vect(7,8,0));
	StartGame(class'Deathmatch');
	AssertEqual(vect(7,8,44), Login("Ana").Pawn.Location);
	AssertNone(Login("Bo").Pawn, "the one start is taken");
}

function TestOnlyTheHeadIsAboveTheCenter()
{
	Begin();
	AssertEqual(vect(0,0,33), Ana.Pawn.GetBoneCoords('Head').Origin - Ana.Pawn.Location);
	AssertEqual(vect(0,0,1), Ana.Pawn.GetBoneCoords('Head').XAxis);
	AssertEqual(Ana.Pawn.Location, Ana.Pawn.GetBoneCoords('Spine').Origin);
}

latent function TestAJumpInTheAir()
{
	Begin();
	Jump(Ana);
	Sleep(0.4);
	AssertTrue(Ana.Pawn.Velocity.Z < 100);
	Jump(Ana);
	Sleep(0.05);
	AssertTrue(Ana.Pawn.Velocity.Z > 300);
	AssertFalse(Ana.bDoubleJump);
}

function TestARefusal()
{
	StartGame(class'Deathmatch').MaxPlayers = 1;
	AssertNotNone(Login("Ana"));
	AssertNone(Login("Bo"));
	AssertEqual("the server is full", LoginError);
}

latent function TestWalkingStopsAtAnotherPawn()
{
	Begin();
	Walk(Ana, vect(1,0,0));
	Sleep(3);
	AssertNear(249, Ana.Pawn.Location.X, 1.1);
	AssertSame(Level, Ana.Pawn.Base);
}

latent function TestAJump()
{
	Begin();
	Jump(Ana);
	Sleep(0.4);
	AssertNear(44 + 80, Ana.Pawn.Location.Z, 1);
	Sleep(0.5);
	AssertEqual(44.0, Ana.Pawn.Location.Z);
	AssertTrue(Ana.Pawn.Physics == PHYS_Walking);
}

function TestConsoleCommands()
{
	Begin();
	Bo.ConsoleCommand("setname Bo the Bold | Hurt 15");
	AssertEqual("Bo the Bold", Bo.PlayerName);
	AssertEqual(85, Bo.Pawn.Health);
	Bo.ConsoleCommand("TakeDamage 15");
	Bo.ConsoleCommand("Hurt badly");
	AssertEqual(85, Bo.Pawn.Health);
	ConsoleCommand("set Engine.GameInfo MaxPlayers 3");
	AssertEqual(3, Level.Game.MaxPlayers);
	AssertEqual(3, ConsoleCommand("get Engine.GameInfo MaxPlayers"));
}

function TestAssetsAreBlankOnlyInAMatch()
{
	AssertNone(DynamicLoadObject("Guns.Bang", class'Sound'));
	Begin();
	AssertSame(Sound'Guns.Bang', DynamicLoadObject("Guns.Bang", class'Sound'));
	AssertNone(DynamicLoadObject("Guns.Click", class'Sound', true));
	AssertNone(DynamicLoadObject("Guns.Cannon", class'Class'));
}
