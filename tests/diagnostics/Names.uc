class Names extends Actor;

var int Score;
var Vectr Heading;

function F(Vector V, array<int> List)
{
	Scoer = 1;
	Heading.X = Heading.Y + 1;
	V.W = 3;
	Destory();
	List.Apend(1);
	Spawn(class'Acter');
	`log(class'Names'.Score);
	goto Nowhere;
}

state Hunting extends Hunt
{
	ignores Tik;
}
