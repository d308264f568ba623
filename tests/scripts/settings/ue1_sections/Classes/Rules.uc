class Rules extends Object config(Game);

var config int Seats, Laps, Slots[2];
var globalconfig int Tax;

static function string Show()
{
	return default.Seats @ default.Laps @ default.Slots[0] @ default.Slots[1] @ default.Tax;
}

defaultproperties
{
	Seats=1
	Laps=2
	Slots(0)=3
	Slots(1)=4
	Tax=5
}
