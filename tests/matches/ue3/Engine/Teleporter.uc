class Teleporter extends NavigationPoint
	native;

native function bool CanTeleport(Actor Traveller);
