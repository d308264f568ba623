class Heir extends Newest;

defaultproperties
{
	Begin Object Name=Bulb
		Brightness=2.0
	End Object
}
