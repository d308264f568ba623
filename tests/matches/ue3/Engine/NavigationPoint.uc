class NavigationPoint extends Actor;

var const NavigationPoint NextNavigationPoint;
