class Referee extends Actor;

var Rifle Confiscated;
