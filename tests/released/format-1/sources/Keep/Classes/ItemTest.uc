class ItemTest extends TestCase;

function TestPrice()
{
	local Item Lamp;

	Lamp = new class'Item';
	AssertEqual(20, Lamp.Price());
}
