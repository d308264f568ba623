class Van extends Car;

defaultproperties
{
	Begin Object Name=Main
		Power=120
	End Object
}
