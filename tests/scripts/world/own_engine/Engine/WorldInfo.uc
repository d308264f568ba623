class WorldInfo extends Actor
	native;

var float TimeSeconds;
var GameInfo Game;

native static final function bool IsDemoBuild();
