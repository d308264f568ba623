class Rifle extends Actor;

var Referee Judge;

function Fire(Actor Other)
{
	if (Referee(Other) != None)
		Spawn(class'Referee');
}
