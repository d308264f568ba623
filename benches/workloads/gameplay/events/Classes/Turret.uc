class Turret extends Object
	implements(Damageable, Repairable);

var EventBus Bus;
var int Health;

delegate int Absorb(int Amount)
{
	return Amount;
}

function TakeDamage(int Amount)
{
	Amount = Absorb(Amount);
	Health -= Amount;
	Bus.Publish(self, Amount);
}

function bool IsBroken()
{
	return Health <= 0;
}

function Repair(int Amount)
{
	Health += Amount;
}
