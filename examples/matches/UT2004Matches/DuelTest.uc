/** Two players of UT2004, who face each other. */
class DuelTest extends MatchTest;

var PlayerController Ana, Bo;

latent function Begin(class<GameInfo> GameClass, optional string Options)
{
	StartGame(GameClass, Options);
	Ana = Login("Ana", "?Team=0");
	Bo = Login("Bo", "?Team=1");
	Level.Game.StartMatch();
	// Until the spawn protection is over.
	Sleep(3);
	Ana.Pawn.SetLocation(vect(-300, 0, 0));
	Bo.Pawn.SetLocation(vect(300, 0, 0));
	Aim(Ana, Bo.Pawn.Location);
}

latent function Weapon Arm(class<Weapon> WeaponClass)
{
	Ana.Pawn.GiveWeapon(string(WeaponClass));
	Ana.GetWeapon(WeaponClass);
	Sleep(2);
	AssertSame(WeaponClass, Ana.Pawn.Weapon.Class);
	return Ana.Pawn.Weapon;
}

latent function TestDeathmatchEnds()
{
	Begin(class'xDeathMatch', "?GoalScore=1");
	Arm(class'ShockRifle');
	PressFire(Ana);
	while (Bo.Pawn != None)
	{
		Aim(Ana, Bo.Pawn.Location);
		Sleep(0.1);
	}
	Sleep(2);
	AssertNear(1, Ana.PlayerReplicationInfo.Score);
	AssertTrue(Level.Game.bGameEnded);
}

latent function TestHitscanHurtsAndUsesAmmunition()
{
	local Weapon Rifle;

	Begin(class'xDeathMatch');
	Rifle = Arm(class'ShockRifle');
	Shoot(Ana);
	AssertEqual(55, Bo.Pawn.Health);
	AssertEqual(19, Rifle.AmmoAmount(0));
}

latent function TestProjectileHurtsAndUsesAmmunition()
{
	local Weapon Launcher;

	Begin(class'xDeathMatch');
	Launcher = Arm(class'RocketLauncher');
	Shoot(Ana);
	AssertEqual(100, Bo.Pawn.Health, "the rocket is on its way");
	Sleep(1);
	AssertTrue(Bo.Pawn.Health < 50);
	AssertEqual(11, Launcher.AmmoAmount(0));
}

latent function TestHeldRocketsLeaveOnRelease()
{
	local Weapon Launcher;

	Begin(class'xDeathMatch');
	Launcher = Arm(class'RocketLauncher');
	PressFire(Ana, true);
	Sleep(1.2);
	AssertEqual(100, Bo.Pawn.Health);
	ReleaseFire(Ana, true);
	Sleep(1);
	AssertEqual(10, Launcher.AmmoAmount(0));
	AssertNone(Bo.Pawn);
}

latent function TestPickupIsTakenAndComesBack()
{
	local xPickUpBase Charger;

	Charger = Place(class'HealthCharger', vect(-300, 200, 0));
	Begin(class'xDeathMatch');
	Ana.Pawn.Health = 50;
	Walk(Ana, vect(0, 1, 0));
	Sleep(1);
	Walk(Ana, vect(0, 0, 0));
	AssertEqual(75, Ana.Pawn.Health);
	AssertTrue(Charger.myPickUp.bHidden);
	Sleep(31);
	AssertFalse(Charger.myPickUp.bHidden);
}

latent function TestFlagIsCaptured()
{
	Place(class'xRedFlagBase', vect(-600, 400, 0));
	Place(class'xBlueFlagBase', vect(600, 400, 0));
	Begin(class'xCTFGame');
	Ana.Pawn.SetLocation(vect(0, 400, 0));
	Walk(Ana, vect(1, 0, 0));
	Sleep(2);
	AssertNotNone(Ana.PlayerReplicationInfo.HasFlag);
	Walk(Ana, vect(-1, 0, 0));
	Sleep(4);
	AssertNear(1, Ana.PlayerReplicationInfo.Team.Score);
}

latent function TestTeamsScore()
{
	Begin(class'xTeamGame', "?GoalScore=1?Mutator=XGame.MutInstaGib");
	Shoot(Ana);
	AssertNear(1, Ana.PlayerReplicationInfo.Team.Score);
	AssertTrue(Level.Game.bGameEnded);
}

latent function TestConsoleCommand()
{
	Begin(class'xDeathMatch');
	Bo.ConsoleCommand("SetName Cy");
	AssertEqual("Cy", Bo.PlayerReplicationInfo.PlayerName);
	Sleep(10);
	Bo.ConsoleCommand("Suicide");
	AssertNear(-1, Bo.PlayerReplicationInfo.Score);
}

latent function TestBotsFight()
{
	Begin(class'xDeathMatch', "?GoalScore=3?Difficulty=5");
	DeathMatch(Level.Game).AddBots(4);
	while (!Level.Game.bGameEnded && Level.TimeSeconds < 600)
		Sleep(1);
	AssertTrue(Level.Game.bGameEnded);
}
