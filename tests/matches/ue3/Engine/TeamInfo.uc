class TeamInfo extends Actor
	native;

var int TeamIndex;

native function byte GetTeamNum();
