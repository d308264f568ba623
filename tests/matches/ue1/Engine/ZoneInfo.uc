class ZoneInfo extends Info;

var vector ZoneGravity;
var float ZoneGroundFriction, ZoneTerminalVelocity;

defaultproperties
{
	ZoneGravity=(Z=-950)
	ZoneGroundFriction=8
	ZoneTerminalVelocity=2500
}
