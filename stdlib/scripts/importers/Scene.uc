/** A scene of meshes, joints and animations. */
class Scene extends Asset
	abstract;
