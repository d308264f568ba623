// For the game of `examples/Skirmish`. It has what the headless engine keeps: a rider, a touch and an animation.
class Cart extends Actor;

var Cart Rider, Post;

exec function Roll()
{
	Rider = Spawn(class'Cart',,, vect(0, 0, 100));
	Rider.SetBase(Self);
	Post = Spawn(class'Cart',,, vect(90, 0, 0));
	LinkMesh(Mesh'Carts.Wooden');
	PlayAnim('Creak', 0.25);
	Velocity = vect(80, 0, 0);
	SetPhysics(PHYS_Projectile);
	GotoState('Rolling');
}

event Touch(Actor Other)
{
	log(Name @ "touches" @ Other.Name);
}

event UnTouch(Actor Other)
{
	log(Name @ "leaves" @ Other.Name);
}

event AnimEnd(int Channel)
{
	log("the creaking ends");
}

state Rolling
{
Begin:
	Sleep(2.5);
	SetPhysics(PHYS_None);
	log(int(Location.X + 0.5) @ int(Rider.Location.X + 0.5));
}

defaultproperties
{
	bCollideActors=True
}
