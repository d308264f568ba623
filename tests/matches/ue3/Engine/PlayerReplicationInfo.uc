class PlayerReplicationInfo extends Actor;

var TeamInfo Team;
