/** Each meets those that came before it, as a game's lists of players are made. */
class Greeter extends Beacon;

var int Met;

simulated function PostNetBeginPlay()
{
	local Greeter Other;

	Note("Friend" $ (Friend != None));
	foreach AllActors(class'Greeter', Other)
		Met++;
}
