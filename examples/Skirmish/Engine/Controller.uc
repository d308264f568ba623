class Controller extends Actor
	abstract
	native;

var const Controller NextController;
var Pawn Pawn, Enemy;
var string PlayerName;
var int Team, Score;
var bool bIsPlayer;
var byte bFire, bAltFire;
var Actor Focus, MoveTarget;
var float MoveTimer, SightCounter;

native final function AddController();
native final latent function MoveTo(vector Goal, optional Actor LookAt);
native final latent function MoveToward(Actor Goal, optional Actor LookAt);
native final latent function FinishRotation();
native final function NavigationPoint FindRandomDest();
native final function Actor FindBestInventoryPath(out float LeastWeight);
native final function bool LineOfSightTo(Actor Other);

event PreBeginPlay()
{
	AddController();
}

function Possess(Pawn Body)
{
	Pawn = Body;
	if (Body != None)
		Body.Controller = Self;
}

/** A second after a death. */
event Timer()
{
	Level.Game.RestartPlayer(Self);
}

event Destroyed()
{
	if (Pawn != None)
		Pawn.Destroy();
}

defaultproperties
{
	bIsPlayer=True
	bOnlyRelevantToOwner=True
}
