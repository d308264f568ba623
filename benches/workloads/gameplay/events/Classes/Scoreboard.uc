class Scoreboard extends Object;

var int Total, Streak;
var Object LastVictim;

function CountDamage(Object Victim, int Amount)
{
	Total = (Total + Amount) % 1000003;
}

function CountStreak(Object Victim, int Amount)
{
	if (Victim != LastVictim && Amount > 10)
	{
		Streak++;
	}
	LastVictim = Victim;
}
