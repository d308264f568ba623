class PlayerController extends Controller;

var const Player Player;
var bool bPressedJump, bDoubleJump;

function ProcessMove(float Seconds, vector Push)
{
	if (Pawn == None)
		return;
	Pawn.Acceleration = Push;
	if (bDoubleJump || bPressedJump && Pawn.Physics == PHYS_Walking)
	{
		Pawn.Velocity.Z = 400;
		Pawn.SetPhysics(PHYS_Falling);
	}
}

exec function Fire(optional float F);
exec function AltFire(optional float F);

exec function SetName(string NewName)
{
	PlayerName = NewName;
}
