class Fixture extends Part;

defaultproperties
{
	bStatic=True
}
