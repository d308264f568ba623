class Player extends Object;

var const PlayerController Actor;
