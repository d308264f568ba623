class Deathmatch extends GameInfo;

function Killed(Controller Killer, Controller Victim)
{
	if (Killer != None)
		AddScore(Killer);
}

exec function AddBot()
{
	RestartPlayer(Spawn(class'Bot'));
}

defaultproperties
{
	PawnClass=class'Soldier'
}
