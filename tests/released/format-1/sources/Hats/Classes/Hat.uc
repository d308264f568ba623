class Hat extends Item;

function int Price()
{
	return Super.Price() + `TOLL + rgba(1, 2, 3, 4).B;
}

defaultproperties
{
	Rarity=RARITY_Epic
}
