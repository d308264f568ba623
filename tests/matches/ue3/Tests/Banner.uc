// A game's class with natives of its own.
class Banner extends Actor
	native;

var TeamInfo OwningTeam;

native function byte GetTeamNum();
native function int CountFolds();
