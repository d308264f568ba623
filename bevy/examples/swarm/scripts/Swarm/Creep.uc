/** Walks along a lane, rests at its end, and starts again. */
class Creep extends Actor;

`include(Natives/Creep.uci)

var int Laps;

function float Speed()
{
	return 2.0;
}

event Tick(float DeltaTime)
{
	if (IsInState('Walking'))
		Advance(vect(1, 0, 0) * Speed() * DeltaTime);
}

auto state Walking
{
Begin:
	while (Position().X < 10)
		Sleep(0.25);
	GotoState('Resting');
}

state Resting
{
Begin:
	Laps++;
	Sleep(1.0);
	Advance(-Position());
	GotoState('Walking');
}
