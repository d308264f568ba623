// A game's own Actor binds to the standard natives, and gets a level in which every actor is relevant.
class Actor extends Object
	abstract
	native;

var const WorldInfo WorldInfo;
var const Actor Owner;

native final function bool Destroy();
native final latent function Sleep(float Seconds);

event PreBeginPlay()
{
	if (!WorldInfo.Game.CheckRelevance(self) || WorldInfo.IsDemoBuild())
		Destroy();
}

event SetInitialState() { GotoState('Auto'); }
