/** A vertex_program, a fragment_program or another such of an Ogre script. */
class GpuProgram extends Asset
	abstract;
