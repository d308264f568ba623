class Demo extends Commandlet;

event int Main(string Params)
{
	local Notation.Throw Dice = dice("2d6");
	local map<int, string> Bars;

	for (local int Turn = 0; Turn < 200; Turn++)
		Bars[Dice.Roll()] $= "█";

	for (local int Total = Dice.Count; Total <= Dice.Count * Dice.Sides; Total++)
		`log(f"{Total:>3} " $ (Bars.Contains(Total) ? Bars[Total] : ""));
	return 0;
}
