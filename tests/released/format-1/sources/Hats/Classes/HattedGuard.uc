class HattedGuard extends Guard;

latent function int Circle(int Laps)
{
	return 1000 + Super.Circle(Laps);
}

defaultproperties
{
	Favourite=class'Hat'
}
