class Orphan extends KillerRobot;

var RobotPart Arm;

function Attack(Actor Target)
{
	Super.Attack(Target);
	Arm.Swing(Strength * 2);
	Target = self;
}

defaultproperties
{
	Strength=3
}
