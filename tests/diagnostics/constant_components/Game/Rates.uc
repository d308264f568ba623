class Rates extends Object;

static function int Scaled(float Seconds)
{
	return 1000 / int(Seconds);
}
