/** What every actor knows of the world. There is one, and iterators do not list it. */
class WorldInfo extends Info
	native;

/** Simulated seconds since the start. */
var float TimeSeconds;
/** The length of the current tick. */
var float DeltaSeconds;

native static final function WorldInfo GetWorldInfo();
