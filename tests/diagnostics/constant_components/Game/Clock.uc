class Clock extends Object;

static function int Millis(float Seconds)
{
	`assert(Seconds >= 0);
	if (Seconds > 60)
		`warn("a minute is the most");
	while (Seconds == 13);
	return class'Rates'.static.Scaled(Seconds);
}

function Dmg();
