class DamageKind extends Object
	abstract;

var float Scale;
var bool bPiercing;

static function float ScaleAgainst(bool bArmoured)
{
	return bArmoured && !default.bPiercing ? default.Scale * 0.5 : default.Scale;
}

defaultproperties
{
	Scale=1.0
}
