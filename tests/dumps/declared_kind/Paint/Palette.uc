class Palette extends Object;

struct Entry { var bool bGlossy; var byte Shade; var string Label; };

function Entry Favourite()
{
	return swatch("teal", 128, true);
}
