class Controller extends Actor
	native;

var const Controller NextController;
var Pawn Pawn;
var PlayerReplicationInfo PlayerReplicationInfo;
