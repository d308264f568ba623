class Napper extends Actor;

auto state Dozing
{
Begin:
	Sleep(2);
	`log(Round(WorldInfo.TimeSeconds)); // expect: 2
}
