class Rocket extends Actor;

event Touch(Actor Other)
{
	if (Other.bBlockActors && Other != Instigator)
		Explode();
}

event HitWall(vector Facing, Actor Wall)
{
	Explode();
}

function Explode()
{
	local Pawn Victim;

	foreach VisibleCollidingActors(class'Pawn', Victim, 150)
		Victim.TakeDamage(70, Instigator);
	Destroy();
}

defaultproperties
{
	Physics=PHYS_Projectile
	LifeSpan=5
	CollisionRadius=0
	CollisionHeight=0
	bCollideActors=True
	bCollideWorld=True
}
