// A long list of timers has indexes, and the same order as a short one: by time, and then by setting.
class Clock extends Actor;

var array<Fuse> Fuses;
var string Order;

event PostBeginPlay()
{
	local int I;

	for (I = 0; I < 12; I++)
	{
		Fuses.AddItem(new class'Fuse');
		Fuses[I].Number = I;
		Fuses[I].Clock = self;
		SetTimer(I < 10 ? 0.2 : 0.1, false, 'Burn', Fuses[I]);
		SetTimer(0.25, I == 0, 'Smoke', Fuses[I]);
		if (I > 1)
			ClearTimer('Smoke', Fuses[I]);
	}
	SetTimer(0.2, false, 'Burn', Fuses[2]);
	ClearAllTimers(Fuses[1]);
	PauseTimer(true, 'Burn', Fuses[3]);
	`log(IsTimerActive('Burn', Fuses[1]) @ IsTimerActive('Burn', Fuses[9]) @ GetTimerRate('Burn', Fuses[11])); // expect: False True 0.1000
}

auto state Waiting
{
Begin:
	Sleep(0.35);
	PauseTimer(false, 'Burn', Fuses[3]);
	Sleep(0.3);
	ClearAllTimers(Fuses[0]);
	`log("fired" $ Order); // expect: fired 10 11 0 4 5 6 7 8 9 2 smoke0 smoke0 3
}
