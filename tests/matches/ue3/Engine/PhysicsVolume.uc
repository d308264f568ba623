class PhysicsVolume extends Actor;

var float GroundFriction;
