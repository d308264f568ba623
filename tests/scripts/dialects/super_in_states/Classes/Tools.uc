class Tools extends Object;

enum EMood { Late, Last };

// Top has an enum of this name too, and is read first.
static function name Mood()
{
	return GetEnum(enum'EMood', 0);
}

static function int Twice(int N)
{
	return 2 * N;
}
