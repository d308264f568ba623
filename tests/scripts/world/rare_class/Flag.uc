class Flag extends Actor;

var int Number;
