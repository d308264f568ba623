class GreedyDragon extends Dragon;

function int Tribute()
{
	Bars[METAL_Gold].AddItem(9);
	return gross(10) + loot(None, METAL_Silver).Metals.Length;
}
