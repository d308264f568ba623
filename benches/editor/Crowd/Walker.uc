// Moves in every tick, turns in state code, and tires on a timer.
class Walker extends Actor;

var Vector Spot, Heading;
var int Turns, Energy;

event PostBeginPlay()
{
	SetTimer(0.5 + FRand(), true, 'Tire');
}

event Tick(float DeltaTime)
{
	Spot += Heading * DeltaTime;
}

function Tire()
{
	Energy--;
}

auto state Walking
{
Begin:
	Heading = VRand();
	Turns++;
	Sleep(FRand());
	goto 'Begin';
}
