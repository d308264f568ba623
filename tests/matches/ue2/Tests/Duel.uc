// Two players who face each other.
class Duel extends MatchTest
	abstract;

var PlayerController Ana, Bo;

function Begin(optional class<GameInfo> Kind, optional string Options)
{
	if (Kind == None)
		Kind = class'Deathmatch';
	StartGame(Kind, Options);
	Ana = Login("Ana");
	Bo = Login("Bo", "Team=1");
	Ana.Pawn.SetLocation(vect(-300,0,0));
	Bo.Pawn.SetLocation(vect(300,0,0));
	Aim(Ana, Bo.Pawn.Location);
}
