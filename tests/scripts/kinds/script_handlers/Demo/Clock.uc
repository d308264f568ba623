class Clock extends Object;

var int Scale, Due;
var name Label;

static function int Millis(float Seconds)
{
	`assert(Seconds >= 0);
	`log("nobody reads this");
	return Seconds * default.Scale;
}

static function int Sum(array<int> Parts)
{
	local int Part, Total;

	foreach Parts(Part)
		Total += Part;
	return Total;
}

static function array<int> FirstSquares(int Count)
{
	local array<int> Squares;

	while (Squares.Length < Count)
		Squares.AddItem(Squares.Length * Squares.Length);
	return Squares;
}

static function Clock NewAlarm(int Due, optional name Label = 'Plain')
{
	local Clock Alarm;

	Alarm = new class'Clock';
	Alarm.Due = Due;
	Alarm.Label = Label;
	return Alarm;
}

static function string Loud(string Text)
{
	return Caps(Text) $ "!";
}

defaultproperties
{
	Scale=1000
}
