// A pawn that says what happens to it.
class Walker extends Pawn;

event Falling() { Log("Walker Falling" @ (Physics == PHYS_Walking)); }
event Landed(vector Facing) { Log("Walker Landed" @ (Physics == PHYS_Falling)); }
event BaseChange() { Log("Walker BaseChange" @ class'Demo'.static.NameOf(Base) @ (Physics == PHYS_Walking)); }
event PainTimer() { Log("Walker PainTimer"); }

state Dropping
{
Begin:
	SetPhysics(PHYS_Walking);
	Sleep(0.4);
	WaitForLanding();
	Log("Walker is down");
	PainTime = 0.5;
}

defaultproperties
{
	bGameRelevant=True
}
