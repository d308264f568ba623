class Mortal extends Part;

event GainedChild(Actor Other) { Say("gains" @ (Other.Owner == Self)); }
event LostChild(Actor Other) { Say("loses" @ Other.Tag @ (Other.Owner == Self) @ Other.bDeleteMe); }
event Expired() { Say("Expired" @ Share(LifeSpan)); LifeSpan = 100; }

event Destroyed()
{
	Say("Destroyed" @ bDeleteMe @ GetStateName());
	if (Mode-- > 0)
		Say("again" @ Destroy() @ bDeleteMe);
}

auto state Alive { event EndState() { Say("EndState"); } }
state Other { event BeginState() { Say("BeginState"); } }
