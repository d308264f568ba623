class LevelInfo extends ZoneInfo;

enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };

var ENetMode NetMode;
var float TimeSeconds, TimeDilation;
var bool bStartup;
var GameInfo Game;
var const Pawn PawnList;
var const NavigationPoint NavigationPointList;
var SpawnNotify SpawnNotify;

defaultproperties
{
	TimeDilation=1
}
