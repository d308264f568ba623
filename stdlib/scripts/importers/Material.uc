/** A material of an Ogre script. */
class Material extends Asset
	abstract;
