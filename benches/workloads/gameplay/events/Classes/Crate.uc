class Crate extends Object
	implements(Damageable);

var EventBus Bus;
var int Hits;

function TakeDamage(int Amount)
{
	Hits++;
	Bus.Publish(self, Amount);
}

function bool IsBroken()
{
	return Hits % 8 == 0;
}
