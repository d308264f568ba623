class Rules extends Object;

static function int Seats()
{
	return 8;
}

static function int Mistyped(optional int Base = 1)
{
	local int Sum;

	Sum = Base + Missing;
	return Sum + "text";
}

static function Garbled()
{
	if (Seats() > ) { Seats(); }
}

state Lost
{
Begin:
	Wander();
}
