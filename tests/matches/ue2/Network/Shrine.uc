class Shrine extends Beacon;

defaultproperties
{
	bNoDelete=True
}
