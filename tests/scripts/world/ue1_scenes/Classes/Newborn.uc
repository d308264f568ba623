class Newborn extends Part;

event Spawned() { Say("Spawned" @ GetStateName()); }
event PostBeginPlay() { Say("PostBeginPlay"); Tag = 'Mine'; Disable('Tick'); SetTimer(0.0001, false); }
event Tick(float DeltaTime) { Say("Tick"); Disable('Tick'); }
event Timer() { Say("Timer"); }

auto state Opening
{
Begin:
	Say("code");
}

defaultproperties
{
	Tag=FromDefaults
}
