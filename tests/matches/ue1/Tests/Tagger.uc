class Tagger extends SpawnNotify;

event Actor SpawnNotification(Actor Other)
{
	Other.Tag = 'Seen';
	return Other;
}
