/** `usc test .` runs each function whose name starts with `Test`. */
class ChestTest extends TestCase;

function TestStoringAddsUp()
{
	local Chest Treasure = new class'Chest';

	Treasure.Store('Rope', 2);
	Treasure.Store('Rope');
	AssertEqual(3, Treasure.Stock['Rope']);
	AssertEqual(3, Treasure.Total());
}
