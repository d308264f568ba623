/**
 * The parent of tests that play a match of a game, on a dedicated server whose level is an endless floor.
 *
 * A player is a PlayerController, or in UE1 a PlayerPawn.
 */
class MatchTest extends TestCase
	abstract
	native;

/** Why the game refused the last Login, if it did. */
var string LoginError;
/** Whether each tick starts with a Replicate. */
var bool bAutoReplicate;

`include(MatchDialect.uci)
`include(MatchNetwork.uci)

/**
 * Puts an actor in the map, before StartGame. Set its variables as a mapper would: it gets no event until the game starts.
 * The floor is at height 0, and an actor that would reach below it stands on it.
 */
native final function coerce Actor Place(class<Actor> ActorClass, vector Where, optional rotator Facing);

/** Builds the level, and starts a game in it. The options are those of a URL, such as "?Mutator=MyMod.Vampire". */
native final function coerce GameInfo StartGame(class<GameInfo> GameClass, optional string Options);

/** Joins a player, with options such as "?Team=1". If the game refuses, it gives None and sets LoginError. */
native final function `Player Login(string PlayerName, optional string Options);

/** Closes a player's connection. */
final function Logout(`Player Who)
{
	Who.Destroy();
}

/** Holds the keys that move a player in this direction of the level. Zero lets go of them. */
final function Walk(`Player Who, vector Direction)
{
	MatchConnection(Who.Player).Heading = Normal(Direction);
	MatchConnection(Who.Player).bHasInput = true;
}

/** Presses the key for a jump once. */
final function Jump(`Player Who)
{
	MatchConnection(Who.Player).bJumps = true;
	MatchConnection(Who.Player).bHasInput = true;
}

/** Presses the fire button, or the other one, for a tenth of a second. */
final latent function Shoot(`Player Who, optional bool bAlt)
{
	PressFire(Who, bAlt);
	Sleep(0.1);
	ReleaseFire(Who, bAlt);
}

/** The engine calls these through a script, since they have `out` parameters. */
private event string CallInitGame(GameInfo Game, string Options)
{
	local string Refusal;

	Game.InitGame(Options, Refusal);
	return Refusal;
}

defaultproperties
{
	bGameRelevant=True
	bHidden=True
}
