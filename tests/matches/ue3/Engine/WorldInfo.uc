class WorldInfo extends Actor
	native;

enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };

var ENetMode NetMode;
var float TimeSeconds, WorldGravityZ, DefaultGravityZ;
var GameInfo Game;
var const Pawn PawnList;
var const Controller ControllerList;
var const NavigationPoint NavigationPointList;

native final iterator function AllControllers(class<Controller> Kind, out Controller Found);
native final iterator function AllPawns(class<Pawn> Kind, out Pawn Found, optional vector Center, optional float Radius);
native final iterator function AllNavigationPoints(class<NavigationPoint> Kind, out NavigationPoint Found);

defaultproperties
{
	DefaultGravityZ=-500
}
