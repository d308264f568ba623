class Notation extends Object;

struct Throw
{
	var int Count;
	var int Sides;

	function int Roll()
	{
		local int Total;

		for (local int Die = 0; Die < Count; Die++)
			Total += Rand(Sides) + 1;
		return Total;
	}
};

/** A warning here refuses the literal. */
static function Throw Read(string Text)
{
	local array<int> Shapes = [4, 6, 8, 10, 12, 20];
	local int At = InStr(Text, "d");
	local Throw Result;

	Result.Count = int(Left(Text, At));
	Result.Sides = int(Mid(Text, At + 1));
	if (At < 1)
		`warn("expected a count, a d and the sides, as in 2d6");
	else if (Shapes.Find(Result.Sides) < 0)
		`warn(f"no die has {Result.Sides} sides");
	return Result;
}
