class TeamStart extends PlayerStart;

var byte TeamNumber;
