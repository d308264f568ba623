class Keeper extends Actor;

var int Fast, Ticks;

function Count() { Fast++; }
function Alarm() { `log("alarm at" @ Round(WorldInfo.TimeSeconds * 10)); }
event Tick(float DeltaTime) { Ticks++; }
event LostChild(Actor Other) { `log("lost" @ Other.Tag @ Children.Length @ Other.bDeleteMe); }

auto state Working
{
	function Survey()
	{
		local Spark Near, Found;
		local Actor Any;
		local int Total;

		Near = Spawn(class'Spark', self, 'Near', vect(3, 4, 0));
		Near.Spawn(class'Spark', Near, 'Far', vect(50, 0, 0));
		SetOwner(Near); // warning: its own owner
		foreach ChildActors(class'Actor', Any)
			Total++;
		foreach OverlappingActors(class'Spark', Found, 5)
			`log("near" @ Found.Tag);
		`log(Total @ Children.Length @ Found @ Near.IsOwnedBy(self) @ Tag);
		SetTimer(0.1, false, 'Ping', Near);
	}

Begin:
	Survey();
	SetTimer(0.005, true, 'Count');
	SetTimer(1.0, false, 'Alarm');
	SetTickIsDisabled(true);
	Sleep(0.5);
	`log(Fast @ Ticks @ GetTimerCount('Alarm') @ GetRemainingTimeForTimer('Alarm') @ GetTimerRate('Nothing'));
	ClearTimer('Count');
	PauseTimer(true, 'Alarm');
	Sleep(2.0);
	PauseTimer(false, 'Alarm');
	`log(IsTimerActive('Alarm') @ IsTimerActive('Count'));
}
