// What restates its parent's default is not stored, so the parent's setting shows through.
class Duel extends Rules;

defaultproperties
{
	Seats=1
	Laps=7
	Slots(0)=3
	Slots(1)=8
	Tax=9
}
