class LevelInfo extends Info;

enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };

var ENetMode NetMode;
var float TimeSeconds;
var GameInfo Game;
var const Controller ControllerList;
var const NavigationPoint NavigationPointList;
