// LifeSpan counts down, however it is written, and by the dilated clock.
class Watcher extends Actor;

var Spark Plain, Kept[4];

function Shorten(out float Seconds)
{
	Seconds = 0.25;
}

function Start()
{
	local int I;

	for (I = 0; I < ArrayCount(Kept); I++)
	{
		Kept[I] = Spawn(class'Spark',, name("Kept" $ I));
		Kept[I].LifeSpan = 0;
	}
	Plain = Spawn(class'Spark',, 'Plain');
	Plain.ClearAllTimers();
}

auto state Watching
{
Begin:
	Sleep(1);
	`log(Plain.LifeSpan);
	Kept[0].LifeSpan = -0.1;
	Shorten(Kept[1].LifeSpan);
	Kept[2].LifeSpan += 0.5;
	Kept[3].SetPropertyText("LifeSpan", "0.75");
	Sleep(2);
	WorldInfo.TimeDilation = 30;
	LifeSpan = 10;
	Sleep(0);
	`log(WorldInfo.DeltaSeconds @ LifeSpan);
}
