/** Sixteen players who circle each other, shoot, and come back when they have died. */
class Brawl extends MatchTest;

var PlayerPawn Players[16];
var int Deaths;

latent function Play()
{
	local int Index;

	StartGame(class'DeathMatchPlus', "?FragLimit=0?TimeLimit=0?MaxPlayers=16");
	for (Index = 0; Index < 16; Index++)
		Players[Index] = Login("P" $ Index);
	while (true)
	{
		Sleep(0.25);
		for (Index = 0; Index < 16; Index++)
			Act(Players[Index], Players[(Index + 1 + Rand(15)) % 16]);
	}
}

function Act(PlayerPawn Who, PlayerPawn Foe)
{
	local vector Way;

	if (Who.Health <= 0)
	{
		Who.ServerReStartPlayer();
		Deaths += int(Who.Health > 0);
	}
	else if (Foe.Health > 0)
	{
		Way = Normal(Foe.Location - Who.Location);
		Aim(Who, Foe.Location);
		Walk(Who, Way + (Way cross vect(0,0,1)));
		ReleaseFire(Who, true);
		PressFire(Who, Rand(8) == 0);
		if (Rand(8) == 0)
			Jump(Who);
	}
}
