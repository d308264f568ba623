class RulesTest extends Duel;

latent function TestAMatchEnds()
{
	Begin(, "GoalScore=2");
	PressFire(Ana);
	while (Bo.Pawn != None)
		Sleep(0.1);
	AssertEqual(1, Ana.Score);
	while (Bo.Pawn == None)
		Sleep(0.1);
	AssertEqual(100, Bo.Pawn.Health);
	Aim(Ana, Bo.Pawn.Location);
	Sleep(2);
	AssertTrue(Level.Game.bGameEnded);
}

latent function TestHitscanHurtsAndUsesAmmunition()
{
	Begin();
	Shoot(Ana);
	Sleep(1);
	AssertEqual(60, Bo.Pawn.Health);
	AssertEqual(49, Ana.Pawn.Weapon.Ammo);
}

latent function TestProjectileHurtsAndUsesAmmunition()
{
	Begin();
	PressFire(Ana, true);
	Sleep(1);
	AssertEqual(50, Ana.Pawn.Weapon.Ammo, "it fires on release");
	ReleaseFire(Ana, true);
	Sleep(0.3);
	AssertEqual(100, Bo.Pawn.Health, "the rocket is on its way");
	Sleep(0.5);
	AssertEqual(30, Bo.Pawn.Health);
	AssertEqual(49, Ana.Pawn.Weapon.Ammo);
}

latent function TestARocketThatIsHeldTooLongLeavesAndHitsTheFloor()
{
	Begin();
	Aim(Ana, vect(200,0,0));
	PressFire(Ana, true);
	Sleep(2.8);
	AssertEqual(30, Bo.Pawn.Health);
}

latent function TestAModeThatLetsItselfGoFires()
{
	Begin();
	Ana.Pawn.Weapon.FireMode[1] = new class'HairTrigger';
	Ana.Pawn.Weapon.FireMode[1].Weapon = Ana.Pawn.Weapon;
	PressFire(Ana, true);
	Sleep(1);
	AssertEqual(49, Ana.Pawn.Weapon.Ammo);
}

latent function TestPickupIsTakenAndComesBack()
{
	local Medkit Kit;

	Kit = Place(class'Medkit', vect(-300,200,0));
	Kit.RespawnTime = 2;
	Begin();
	Walk(Ana, vect(0,1,0));
	Sleep(1);
	AssertEqual(125, Ana.Pawn.Health);
	AssertTrue(Kit.bHidden);
	Walk(Ana, vect(0,0,0));
	Sleep(2);
	AssertFalse(Kit.bHidden);
	AssertEqual(0, Ana.Pawn.Touching.Length);
	Ana.Pawn.SetLocation(Kit.Location);
	AssertEqual(150, Ana.Pawn.Health);
	Spawn(class'Medkit',,, Ana.Pawn.Location);
	AssertEqual(175, Ana.Pawn.Health);
}

latent function TestFlagIsCaptured()
{
	local Flag Theirs;

	Place(class'Flag', vect(-500,0,0));
	// Only a map can have a flag, so this too waits for the game.
	Theirs = Spawn(class'Flag',,, vect(0,0,22));
	Theirs.Team = 1;
	AssertEqual(vect(0,0,0), Theirs.Home);
	Begin(class'FlagGame');
	Walk(Ana, vect(1,0,0));
	Sleep(1);
	AssertSame(Theirs, Ana.Pawn.Attached[0]);
	AssertEqual(Ana.Pawn.Location, Theirs.Location);
	Walk(Ana, vect(-1,0,0));
	Sleep(2);
	AssertEqual(1, Ana.Score);
	AssertEqual(vect(0,0,22), Theirs.Location);
}

latent function TestABotFetchesAPickupAndFights()
{
	local Medkit Kit;
	local Controller Bot;

	Kit = Place(class'Medkit', vect(0,600,0));
	Begin();
	ConsoleCommand("AddBot");
	Bot = Level.ControllerList;
	while (Bot.Score == 0 || !Kit.bHidden)
	{
		AssertTrue(Level.TimeSeconds < 20);
		Sleep(0.1);
	}
}
