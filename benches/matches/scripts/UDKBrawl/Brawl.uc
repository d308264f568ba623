/** Sixteen players who circle each other, shoot, and come back when they have died. */
class Brawl extends MatchTest;

var PlayerController Players[16];
var int Deaths;

latent function Play()
{
	local int Index;

	StartGame(class'UTDeathmatch', "?GoalScore=0?TimeLimit=0?MaxPlayers=16");
	for (Index = 0; Index < 16; Index++)
		Players[Index] = Login("P" $ Index);
	WorldInfo.Game.StartMatch();
	while (true)
	{
		Sleep(0.25);
		for (Index = 0; Index < 16; Index++)
			Act(Players[Index], Players[(Index + 1 + Rand(15)) % 16]);
	}
}

function Act(PlayerController Who, PlayerController Foe)
{
	local vector Way;

	if (Who.Pawn == None)
	{
		Who.ServerReStartPlayer();
		Deaths += int(Who.Pawn != None);
	}
	else if (Foe.Pawn != None)
	{
		Way = Normal(Foe.Pawn.Location - Who.Pawn.Location);
		Aim(Who, Foe.Pawn.Location);
		Walk(Who, Way + (Way cross vect(0,0,1)));
		ReleaseFire(Who, true);
		PressFire(Who, Rand(8) == 0);
		if (Rand(8) == 0)
			Jump(Who);
	}
}
