class PhysicsVolume extends Actor;

var vector Gravity;
var float GroundFriction;

defaultproperties
{
	Gravity=(Z=-1000)
	GroundFriction=8
}
