class Searches extends Scene;

function Step()
{
	local Part P, Near;

	Near = Spawn(class'Part',, 'At99', vect(99,0,0));
	Spawn(class'Part', Near, 'At100', vect(100,0,0));
	Spawn(class'Part',, 'At121', vect(121,0,0));
	Spawn(class'Part',, 'At122', vect(122,0,0));
	foreach RadiusActors(class'Part', P, 100) Log("radius" @ P.Tag);
	foreach VisibleActors(class'Part', P, 100) Log("visible" @ P.Tag);
	foreach Near.ChildActors(class'Part', P) Log("child" @ P.Tag);
	bOver = true;
}
