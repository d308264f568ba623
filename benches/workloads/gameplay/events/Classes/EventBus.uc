class EventBus extends Object;

var array< delegate<OnDamage> > Listeners;

delegate OnDamage(Object Victim, int Amount);

function Subscribe(delegate<OnDamage> Listener)
{
	Listeners.AddItem(Listener);
}

function Publish(Object Victim, int Amount)
{
	local delegate<OnDamage> Listener;

	foreach Listeners(Listener)
	{
		Listener(Victim, Amount);
	}
}
