/** Wanders, gathers pickups, and shoots at whoever it sees. */
class Bot extends Controller;

event SeePlayer(Pawn Seen)
{
	if (Enemy == None || Enemy.bDeleteMe)
		Enemy = Seen;
	Focus = Enemy;
	if (Pawn != None)
		Pawn.Weapon.ClientStartFire(0);
}

event float Desireability(Pickup Item)
{
	return 1;
}

function Actor NextGoal()
{
	local float Weight;
	local Actor Goal;

	Goal = FindBestInventoryPath(Weight);
	if (Goal == None)
		Goal = FindRandomDest();
	return Goal;
}

auto state Roaming
{
Begin:
	MoveToward(NextGoal(), Enemy);
	Goto('Begin');
}
