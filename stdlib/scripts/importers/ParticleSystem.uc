/** A particle_system of an Ogre script. */
class ParticleSystem extends Asset
	abstract;
