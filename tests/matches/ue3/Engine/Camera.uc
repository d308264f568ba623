class Camera extends Actor;

event UpdateCamera(float Seconds)
{
	SetRotation(Owner.Rotation);
}
