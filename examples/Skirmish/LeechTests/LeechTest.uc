class LeechTest extends MatchTest;

latent function TestTheShooterHeals()
{
	local PlayerController Ana, Bo;

	StartGame(class'Deathmatch', "?Mutator=Leech.Leech?GoalScore=1");
	Ana = Login("Ana");
	Bo = Login("Bo");
	Aim(Ana, Bo.Pawn.Location);
	Shoot(Ana);
	AssertEqual(60, Bo.Pawn.Health);
	AssertEqual(120, Ana.Pawn.Health);

	PressFire(Ana);
	Sleep(2);
	AssertTrue(Level.Game.bGameEnded);
}
