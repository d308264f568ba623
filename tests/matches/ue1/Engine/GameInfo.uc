class GameInfo extends Info;

var class<PlayerPawn> DefaultPlayerClass;
var NavigationPoint LastStart;

static function string ParseOption(string Options, string Key)
{
	local int At;

	At = InStr(Options, "?" $ Key $ "=");
	if (At < 0)
		return "";
	Options = Mid(Options, At + Len(Key) + 2) $ "?";
	return Left(Options, InStr(Options, "?"));
}

event InitGame(string Options, out string Refusal);
event PreLogin(string Options, string Address, out string Refusal, out string Code);

event PlayerPawn Login(string Portal, string Options, out string Refusal, class<PlayerPawn> Kind)
{
	if (LastStart == None)
		LastStart = Level.NavigationPointList;
	else
		LastStart = LastStart.NextNavigationPoint;
	return Spawn(Kind,,, LastStart.Location);
}

defaultproperties
{
	DefaultPlayerClass=class'PlayerPawn'
}
