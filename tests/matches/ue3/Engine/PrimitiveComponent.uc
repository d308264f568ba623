class PrimitiveComponent extends ActorComponent
	native;

var const bool CollideActors, BlockActors, HiddenGame;

native final function SetHidden(bool bHides);
native final function SetActorCollision(bool bCollides, bool bBlocks);
