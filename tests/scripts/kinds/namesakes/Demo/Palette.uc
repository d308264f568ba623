class Palette extends Object;

static function byte Green()
{
	return rgb(1, 2, 3).G;
}
