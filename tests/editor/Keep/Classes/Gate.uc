class Gate extends Door;

var Door.Panel Wicket;

function bool Open(Actor By, optional float Speed)
{
	local Openable Other;

	Other = Door(By);
	Other.Open(By);
	Wicket.Width = class'Door'.static.Count() + class<Key>(Outer).default.Teeth;
	return IsInState('Swinging') || Super(Door).Open(By, Speed);
}

`if(`isdefined(LOUD))
state Swinging
{
	function Shut() { Global.Shut(); }
}
`endif

state Slamming extends Swinging
{
Begin:
	goto 'Creak';
}
