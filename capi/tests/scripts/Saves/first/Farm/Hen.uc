class Hen extends Actor;

var int Eggs, Feathers;

native latent function int Brood(int Ticks);

auto state Laying
{
Begin:
	Eggs = Brood(3);
}
