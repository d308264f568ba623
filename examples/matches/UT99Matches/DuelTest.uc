// Two players of Unreal Tournament, who face each other.
class DuelTest extends MatchTest;

var DeathMatchPlus Game;
var PlayerPawn Ana, Bo;

latent function Begin(class<DeathMatchPlus> GameClass, optional string Options)
{
	Game = StartGame(GameClass, Options);
	Ana = Login("Ana", "?Team=0");
	Bo = Login("Bo", "?Team=1");
	// The game waits for more players, and then starts by itself.
	while (Game.bNetReady)
		Sleep(1);
	Ana.SetLocation(vect(-300, 0, 0));
	Bo.SetLocation(vect(300, 0, 0));
	Aim(Ana, Bo.Location);
	Sleep(2);
}

latent function Weapon Arm(class<Weapon> WeaponClass)
{
	Game.GiveWeapon(Ana, string(WeaponClass));
	Sleep(2);
	AssertSame(WeaponClass, Ana.Weapon.Class);
	return Ana.Weapon;
}

latent function TestDeathmatchEnds()
{
	Begin(class'DeathMatchPlus', "?FragLimit=1");
	Arm(class'SniperRifle');
	PressFire(Ana);
	Sleep(4);
	AssertNear(1, Ana.PlayerReplicationInfo.Score);
	AssertTrue(Game.bGameEnded);
}

latent function TestHitscanHurtsAndUsesAmmunition()
{
	local Weapon Rifle;

	Begin(class'DeathMatchPlus');
	Rifle = Arm(class'ShockRifle');
	Shoot(Ana);
	AssertEqual(40, Bo.Health);
	AssertEqual(19, Rifle.AmmoType.AmmoAmount);
}

latent function TestProjectileHurtsAndUsesAmmunition()
{
	local Weapon Rifle;

	Begin(class'DeathMatchPlus');
	Rifle = Arm(class'ShockRifle');
	Shoot(Ana, true);
	AssertEqual(100, Bo.Health, "the ball is on its way");
	Sleep(1);
	AssertTrue(Bo.Health < 70);
	AssertEqual(19, Rifle.AmmoType.AmmoAmount);
}

latent function TestRocketsLoadWhileHeld()
{
	local Weapon Launcher;

	Begin(class'DeathMatchPlus');
	Launcher = Arm(class'UT_Eightball');
	PressFire(Ana);
	Sleep(2);
	AssertEqual(100, Bo.Health);
	ReleaseFire(Ana);
	Sleep(2);
	AssertTrue(Launcher.AmmoType.AmmoAmount < 5);
	AssertTrue(Bo.Health <= 0);
}

latent function TestPickupIsTakenAndComesBack()
{
	local MedBox Box;

	Box = Place(class'MedBox', vect(-300, 200, 0));
	Begin(class'DeathMatchPlus');
	Ana.Health = 50;
	Walk(Ana, vect(0, 1, 0));
	Sleep(1);
	Walk(Ana, vect(0, 0, 0));
	AssertEqual(70, Ana.Health);
	AssertTrue(Box.bHidden);
	Sleep(21);
	AssertFalse(Box.bHidden);
}

latent function TestFlagIsCaptured()
{
	Place(class'FlagBase', vect(-600, 400, 0));
	Place(class'FlagBase', vect(600, 400, 0)).Team = 1;
	Begin(class'CTFGame');
	Ana.SetLocation(vect(0, 400, 0));
	Walk(Ana, vect(1, 0, 0));
	Sleep(2);
	AssertNotNone(Ana.PlayerReplicationInfo.HasFlag);
	Walk(Ana, vect(-1, 0, 0));
	Sleep(4);
	AssertNear(1, CTFGame(Game).Teams[0].Score);
}

latent function TestTeamsScore()
{
	Begin(class'TeamGamePlus', "?Mutator=Botpack.InstaGibDM");
	Shoot(Ana);
	AssertNear(1, TeamGamePlus(Game).Teams[0].Score);
}

latent function TestConsoleCommand()
{
	Begin(class'DeathMatchPlus');
	Bo.ConsoleCommand("SetName Cy");
	AssertEqual("Cy", Bo.PlayerReplicationInfo.PlayerName);
	Bo.ConsoleCommand("Suicide");
	AssertNear(-1, Bo.PlayerReplicationInfo.Score);
}

latent function TestBotsFight()
{
	local int Count;

	Begin(class'DeathMatchPlus', "?FragLimit=3");
	for (Count = 0; Count < 4; Count++)
		Game.ForceAddBot();
	while (!Game.bGameEnded && Level.TimeSeconds < 600)
		Sleep(1);
	AssertTrue(Game.bGameEnded);
}
