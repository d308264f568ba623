class NavigationPoint extends Actor;

var const NavigationPoint NextNavigationPoint;

defaultproperties
{
	bNoDelete=True
	CollisionHeight=44
}
