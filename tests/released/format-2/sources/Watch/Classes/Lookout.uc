// Has roles, and a rule of replication.
class Lookout extends Actor;

var int Calls;

replication
{
	reliable if (Role == ROLE_Authority)
		Calls;
}

exec function Post()
{
	Role = ROLE_SimulatedProxy;
	SetTimer(0.75, true);
	LifeSpan = 9;
}

function Shout()
{
	Calls += 100;
}

simulated event Timer()
{
	Shout();
	log(Self @ ++Calls @ 1 / 3 @ LifeSpan < 8);
	if (Calls < 3)
		return;
	Role = ROLE_Authority;
	Shout();
	log(Calls);
	Destroy();
}
