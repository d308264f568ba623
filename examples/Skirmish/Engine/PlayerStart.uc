class PlayerStart extends NavigationPoint;

var byte TeamNumber;
