class Hen extends Actor;

var int Eggs;

native latent function int Brood(int Ticks);

auto state Laying
{
Begin:
	Eggs = Brood(3);
	Eggs += 100;
}
