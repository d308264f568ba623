class Drone extends Object;

const MaxSpeed = 300.0;
const MaxForce = 900.0;
const Spacing = 40.0;

var Vector Position, Velocity, Facing, Waypoint, Offset;
var Drone Leader;
var float Odometer;

function Vector Destination()
{
	if (Leader == None)
	{
		return Waypoint;
	}
	return Leader.Position - Leader.Facing * Spacing + Offset;
}

function Steer(float DeltaTime)
{
	local Vector ToGoal, Force;

	ToGoal = Destination() - Position;
	Force = (Normal(ToGoal) * FClamp(VSize(ToGoal) * 2.0, 0.0, MaxSpeed) - Velocity) * 8.0;
	if (VSize(Force) > MaxForce)
	{
		Force = Normal(Force) * MaxForce;
	}
	Velocity += Force * DeltaTime;
	Position += Velocity * DeltaTime;
	Facing = VLerp(Facing, Velocity / MaxSpeed, 0.125);
	Odometer += FMax(Velocity dot Facing, 0.0) * DeltaTime;
}
