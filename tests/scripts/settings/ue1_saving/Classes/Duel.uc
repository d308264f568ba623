class Duel extends Rules;

defaultproperties
{
	Seats=2
}
