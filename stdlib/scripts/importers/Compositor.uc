/** A compositor of an Ogre script. */
class Compositor extends Asset
	abstract;
