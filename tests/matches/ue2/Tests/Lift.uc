class Lift extends Crate;

var bool bInterpolating;
var float PhysAlpha, PhysRate;
var byte KeyNum;
var vector OldPos, BasePos, KeyPos[2];

event KeyFrameReached()
{
	Heard $= "reached";
}

state Rising
{
Begin:
	OldPos = Location;
	BasePos = Location;
	KeyNum = 1;
	bInterpolating = true;
	SetPhysics(PHYS_MovingBrush);
	FinishInterpolation();
	Heard $= " and finished";
}

defaultproperties
{
	KeyPos(1)=(Z=100)
	PhysRate=2
	bBlockActors=True
}
