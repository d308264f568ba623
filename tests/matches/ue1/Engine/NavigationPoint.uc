class NavigationPoint extends Actor;

var const NavigationPoint NextNavigationPoint;

defaultproperties
{
	bStatic=True
	CollisionHeight=40
}
