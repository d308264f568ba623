class Piercing extends DamageKind
	abstract;

defaultproperties
{
	Scale=1.25
	bPiercing=True
}
