/** Only a flag scores. The map must have one for each team. */
class FlagGame extends Deathmatch;

var Flag Flags[2];

event PostBeginPlay()
{
	local Flag Found;

	foreach AllActors(class'Flag', Found)
		Flags[Found.Team] = Found;
}

function Killed(Controller Killer, Controller Victim);
