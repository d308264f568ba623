/** What every actor knows of the level. There is one, and iterators do not list it. */
class LevelInfo extends Info
	native;

/** Simulated seconds since the start. */
var float TimeSeconds;
/** How fast the time of scripts goes, from the next tick. At 2, a tick lasts twice as long for them. */
var float TimeDilation;

`include(LevelInfoDialect.uci)

defaultproperties
{
	TimeDilation=1
}
