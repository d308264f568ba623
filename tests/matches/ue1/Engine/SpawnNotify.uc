class SpawnNotify extends Actor;

var class<Actor> ActorClass;
var SpawnNotify Next;

event PostBeginPlay()
{
	Next = Level.SpawnNotify;
	Level.SpawnNotify = Self;
}

event Actor SpawnNotification(Actor Other)
{
	return Other;
}
