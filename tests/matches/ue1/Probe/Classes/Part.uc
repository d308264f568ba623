// An actor that says what happens to it.
class Part extends Actor;

var bool bRefuses;

function Say(coerce string Text, optional Actor Other)
{
	if (Other != None)
		Text = Text @ class'Demo'.static.NameOf(Other);
	Log(class'Demo'.static.NameOf(Self) @ Text);
}

event PreBeginPlay();
event Touch(Actor Other) { Say("Touch", Other); }
event UnTouch(Actor Other) { Say("UnTouch", Other); }
event PostTouch(Actor Other) { Say("PostTouch", Other); }
event Bump(Actor Other) { Say("Bump", Other); }
event Landed(vector Facing) { Say("Landed" @ class'Demo'.static.Rounded(Facing) @ (Physics == PHYS_Falling)); }
event BaseChange() { Say("BaseChange", Base); }
event Attach(Actor Other) { Say("Attach", Other); }
event Detach(Actor Other) { Say("Detach", Other); }
event EncroachedBy(Actor Other) { Say("EncroachedBy", Other); }
event LostChild(Actor Other) { Say("LostChild", Other); }
event Destroyed() { Say("Destroyed"); }
event AnimEnd() { Say("AnimEnd" @ AnimSequence @ IsAnimating()); }

event bool EncroachingOn(Actor Other)
{
	Say("EncroachingOn", Other);
	return bRefuses;
}

event HitWall(vector Facing, Actor Wall)
{
	Say("HitWall" @ class'Demo'.static.Rounded(Facing), Wall);
	Destroy();
}

// The mesh had two sequences, each of 16 frames at 30 a second.
state Dancing
{
	event Tick(float Seconds)
	{
		Say("Tick");
	}

Begin:
	Mesh = Mesh(DynamicLoadObject("Probe.Box", class'Mesh'));
	PlayAnim('Bow', 0.5);
	FinishAnim();
	Say("has bowed");
	TweenAnim('Spin', 0.6);
	FinishAnim();
	Say("is ready");
	LoopAnim('Spin', 0.5);
	Sleep(2);
	FinishAnim();
	Say("has spun");
	Destroy();
}

defaultproperties
{
	bCollideActors=True
	CollisionRadius=20
	CollisionHeight=20
}
