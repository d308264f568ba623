/** Two players of the UDK's game, who face each other. */
class DuelTest extends MatchTest;

var PlayerController Ana, Bo;

latent function Begin(class<GameInfo> GameClass, optional string Options)
{
	StartGame(GameClass, Options);
	Ana = Login("Ana", "?Team=0");
	Bo = Login("Bo", "?Team=1");
	WorldInfo.Game.StartMatch();
	// Until the spawn protection is over.
	Sleep(3);
	Ana.Pawn.SetLocation(vect(-300, 0, 0));
	Bo.Pawn.SetLocation(vect(300, 0, 0));
	Aim(Ana, Bo.Pawn.Location);
}

latent function UTWeapon Arm(class<UTWeapon> WeaponClass)
{
	Ana.Pawn.SetActiveWeapon(Weapon(Ana.Pawn.CreateInventory(WeaponClass)));
	Sleep(2);
	AssertSame(WeaponClass, Ana.Pawn.Weapon.Class);
	return UTWeapon(Ana.Pawn.Weapon);
}

latent function TestDeathmatchEnds()
{
	Begin(class'UTDeathmatch', "?GoalScore=1");
	Arm(class'UTWeap_ShockRifle');
	PressFire(Ana);
	while (Bo.Pawn != None)
	{
		Aim(Ana, Bo.Pawn.Location);
		Sleep(0.1);
	}
	Sleep(2);
	AssertNear(1, Ana.PlayerReplicationInfo.Score);
	AssertTrue(WorldInfo.Game.bGameEnded);
}

latent function TestHitscanHurtsAndUsesAmmunition()
{
	local UTWeapon Rifle;

	Begin(class'UTDeathmatch');
	Rifle = Arm(class'UTWeap_ShockRifle');
	Shoot(Ana);
	AssertEqual(55, Bo.Pawn.Health);
	AssertEqual(19, Rifle.AmmoCount);
}

latent function TestProjectileHurtsAndUsesAmmunition()
{
	local UTWeapon Launcher;

	Begin(class'UTDeathmatch');
	Launcher = Arm(class'UTWeap_RocketLauncher_Content');
	Bo.Pawn.Health = 150;
	Shoot(Ana);
	AssertEqual(150, Bo.Pawn.Health, "the rocket is on its way");
	Sleep(1);
	AssertTrue(Bo.Pawn.Health < 100);
	AssertEqual(8, Launcher.AmmoCount);
}

latent function TestPickupIsTakenAndComesBack()
{
	local PickupFactory Pack;

	Pack = Place(class'UTPickupFactory_HealthPack', vect(-300, 200, 0));
	Begin(class'UTDeathmatch');
	Ana.Pawn.Health = 50;
	Walk(Ana, vect(0, 1, 0));
	Sleep(1);
	Walk(Ana, vect(0, 0, 0));
	AssertEqual(75, Ana.Pawn.Health);
	AssertEqual('Sleeping', Pack.GetStateName());
	Sleep(31);
	AssertEqual('Pickup', Pack.GetStateName());
}

latent function TestFlagIsCaptured()
{
	Place(class'UTCTFRedFlagBase', vect(-600, 400, 0));
	Place(class'UTCTFBlueFlagBase', vect(600, 400, 0));
	Begin(class'UTCTFGame_Content');
	Ana.Pawn.SetLocation(vect(0, 400, 0));
	Walk(Ana, vect(1, 0, 0));
	Sleep(2);
	AssertTrue(UTPlayerReplicationInfo(Ana.PlayerReplicationInfo).bHasFlag);
	Walk(Ana, vect(-1, 0, 0));
	Sleep(4);
	AssertNear(1, Ana.PlayerReplicationInfo.Team.Score);
}

latent function TestTeamsScore()
{
	Begin(class'UTTeamGame', "?GoalScore=1?Mutator=UTGame.UTMutator_LowGrav");
	AssertTrue(Bo.Pawn.GetGravityZ() > -200);
	Arm(class'UTWeap_ShockRifle');
	Bo.Pawn.Health = 1;
	Shoot(Ana);
	AssertNear(1, Ana.PlayerReplicationInfo.Team.Score);
}

latent function TestConsoleCommand()
{
	Begin(class'UTDeathmatch');
	Bo.ConsoleCommand("SetName Cy");
	AssertEqual("Cy", Bo.PlayerReplicationInfo.PlayerName);
	Sleep(10);
	Bo.ConsoleCommand("Suicide");
	AssertNear(-1, Bo.PlayerReplicationInfo.Score);
}

/** They stand still, since this game's bots decide in natives of its own. */
latent function TestBotsJoinAndCanBeKilled()
{
	local Controller Bot;

	Begin(class'UTDeathmatch');
	UTGame(WorldInfo.Game).DesiredPlayerCount = 3;
	Bot = UTGame(WorldInfo.Game).AddBot();
	Sleep(8);
	Bot.Pawn.TakeDamage(500, Ana, Bot.Pawn.Location, vect(0, 0, 0), class'UTDmgType_ShockPrimary');
	AssertNear(1, Ana.PlayerReplicationInfo.Score);
}
