class Rules extends Object config(Game);

var config int Seats, Laps, Slots[2];
var config float Speed;
var config string Motto;
var config array<int> Maps;

static function string Show()
{
	return default.Seats @ default.Laps @ default.Slots[1] @ default.Speed * 1000 @ default.Motto @ default.Maps.Length;
}

defaultproperties
{
	Maps=(1,2)
}
