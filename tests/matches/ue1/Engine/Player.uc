class Player extends Object;

var const PlayerPawn Actor;
