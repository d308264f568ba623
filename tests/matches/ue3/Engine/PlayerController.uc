class PlayerController extends Controller
	native;

var const Player Player;
var const Actor ViewTarget;
var Pawn AcknowledgedPawn;
var HUD MyHUD;
var Camera PlayerCamera;
var int Shots;

native function SetViewTarget(Actor Target);

event SpawnPlayerCamera()
{
	PlayerCamera = Spawn(class'Camera', Self);
}

function ServerAcknowledgePossession(Pawn Body)
{
	AcknowledgedPawn = Body;
}

exec function StartFire(optional byte Mode)
{
	Shots += 1 + Mode;
}

exec function StopFire(optional byte Mode);
