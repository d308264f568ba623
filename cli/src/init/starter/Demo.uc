/** `usc run .` starts here. */
class Demo extends Commandlet;

event int Main(string Params)
{
	local Chest Treasure = new class'Chest';

	Treasure.Store('Rope', 2);
	Treasure.Store('Lantern');
	`log(f"The chest holds {Treasure.Total()} things: {Treasure.Stock}");
	return 0;
}
