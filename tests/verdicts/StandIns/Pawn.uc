// The built-in library has no `Pawn`, so this stands in for the one that the engine has.
class Pawn extends Actor;

var int Health;
var Pawn Enemy;
