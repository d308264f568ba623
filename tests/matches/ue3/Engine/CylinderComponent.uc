class CylinderComponent extends PrimitiveComponent
	native;

var const float CollisionRadius, CollisionHeight;

native final function SetCylinderSize(float Radius, float Height);
