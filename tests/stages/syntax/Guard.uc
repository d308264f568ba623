class Guard extends Object;

var int Health;

function Heal(byte Amount)
{
	if (Health < 100)
		Health = Health + Amount;
}
