class PlayerPawn extends Pawn;

var const Player Player;
var bool bPressedJump;
var int Shots;

event Possess()
{
	bIsPlayer = true;
	SetPhysics(PHYS_Walking);
}

function ProcessMove(float Seconds, vector Push)
{
	Acceleration = Push;
}

exec function Fire(optional float F)
{
	Shots++;
}

exec function AltFire(optional float F);
