class GameInfo extends Info;

var class<Pawn> PawnClass;
var Mutator BaseMutator;
var int NumPlayers, MaxPlayers, GoalScore;
var bool bGameEnded;

static function string ParseOption(string Options, string Key)
{
	local string Before, After;

	if (Divide(Options $ "?", "?" $ Key $ "=", Before, After))
		return Left(After, InStr(After, "?"));
	return "";
}

event InitGame(string Options, out string Refusal)
{
	local class<Mutator> Kind;

	GoalScore = int(ParseOption(Options, "GoalScore"));
	Kind = class'Mutator';
	if (ParseOption(Options, "Mutator") != "")
		Kind = class<Mutator>(DynamicLoadObject(ParseOption(Options, "Mutator"), class'Class', true));
	if (Kind == None)
		Refusal = "there is no such mutator";
	else
		BaseMutator = Spawn(Kind);
}

event PreLogin(string Options, string Address, string ID, out string Refusal, out string Code)
{
	if (NumPlayers >= MaxPlayers)
		Refusal = "the server is full";
}

event PlayerController Login(string Portal, string Options, out string Refusal)
{
	local PlayerController Joiner;

	Joiner = Spawn(class'PlayerController');
	Joiner.PlayerName = ParseOption(Options, "Name");
	Joiner.Team = int(ParseOption(Options, "Team"));
	NumPlayers++;
	return Joiner;
}

event PostLogin(PlayerController Joiner)
{
	RestartPlayer(Joiner);
}

/** A pawn refuses a start on which another stands. */
function RestartPlayer(Controller Who)
{
	local NavigationPoint Start;

	for (Start = Level.NavigationPointList; Start != None && Who.Pawn == None; Start = Start.NextNavigationPoint)
		if (PlayerStart(Start) != None && PlayerStart(Start).TeamNumber == Who.Team)
			Who.Possess(Spawn(PawnClass,,, Start.Location, Start.Rotation));
}

function Killed(Controller Killer, Controller Victim);

function AddScore(Controller Who)
{
	Who.Score++;
	bGameEnded = bGameEnded || Who.Score == GoalScore;
}

defaultproperties
{
	MaxPlayers=16
}
