/** Any other block of an Ogre script, by its type and name: OgreObject'sampler Smooth'. */
class OgreObject extends Asset
	abstract;
