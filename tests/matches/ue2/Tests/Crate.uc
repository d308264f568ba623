class Crate extends Actor;

var string Heard;

event AnimEnd(int Channel)
{
	Heard $= Channel;
}

event UnTouch(Actor Other)
{
	Heard $= "u";
}

defaultproperties
{
	bCollideActors=True
}
