/** The Player of whoever joins by MatchTest.Login. It holds the keys that are down. */
class MatchConnection extends NetConnection;

/** A number from 1, from which the player's address and ID are made. */
var int Number;

var vector Heading;
var bool bJumps;
/** Whether the server has yet to hear of the keys above. */
var bool bHasInput;

/** The fire buttons as the weapon last saw them. */
var bool bWasFiring, bWasAltFiring;
