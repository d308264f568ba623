class GameInfo extends Actor;

var string LastID;

event InitGame(string Options, out string Refusal);
event PreLogin(string Options, string Address, const UniqueNetId ID, bool bSupportsAuth, out string Refusal);

event PlayerController Login(string Portal, string Options, const UniqueNetId ID, out string Refusal)
{
	local PlayerController Joiner;

	LastID = class'OnlineSubsystem'.static.UniqueNetIdToString(ID);
	Joiner = Spawn(class'PlayerController');
	Joiner.PlayerReplicationInfo = Spawn(class'PlayerReplicationInfo');
	Joiner.MyHUD = Spawn(class'HUD');
	Joiner.Pawn = Spawn(class'Pawn',,, vect(1000,0,0) * int(Right(LastID, 1)));
	Joiner.Pawn.Controller = Joiner;
	Joiner.SetViewTarget(Joiner);
	return Joiner;
}
