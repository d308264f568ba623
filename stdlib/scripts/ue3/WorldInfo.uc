/** What every actor knows of the world. There is one, and iterators do not list it. */
class WorldInfo extends Info
	native;

/** Simulated seconds since the start. */
var float TimeSeconds;
/** How fast the time of scripts goes, from the next tick. At 2, a tick lasts twice as long for them. */
var float TimeDilation;
/** The length of the current tick. */
var float DeltaSeconds;

native static final function WorldInfo GetWorldInfo();

defaultproperties
{
	TimeDilation=1
}
