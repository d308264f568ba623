/** What every actor knows of the level. There is one, and iterators do not list it. */
class LevelInfo extends Info
	native;

/** Simulated seconds since the start. */
var float TimeSeconds;
