/**
 * A COLLADA scene of meshes, joints and animations. Its numbers are in the scene's own unit and axes.
 *
 * A time is in seconds. With the name or id of a clip, it counts from that clip's start, and only its channels play.
 */
class Scene extends Asset
	abstract;

/** A point is scaled, then turned as by `>> Rotation`, then moved. A mirror has a negative X scale. */
struct ScenePose
{
	var Vector Location;
	var Rotator Rotation;
	var Vector Scale;
};

/** The first joint or node of this name or id. FindByName could give a mesh or a material that shares it. */
native final function AssetNode FindNode(string NodeName);
/** The first mesh of this name or id. */
native final function AssetNode FindMesh(string MeshName);
/** The box around a mesh's triangles, or without one around the whole scene at rest. False if there are none. */
native final function bool GetBounds(out Vector Min, out Vector Max, optional AssetNode Mesh);
/** The time of the last key, or the length of a clip. */
native final function float GetDuration(optional string Clip);
/** Where a joint or a node is in the scene. */
native final function ScenePose GetPose(AssetNode Joint, float Time, optional string Clip);
/** Where a joint or a node is in its parent. */
native final function ScenePose GetLocalPose(AssetNode Joint, float Time, optional string Clip);
/** Where a vertex of an instance is in the scene. If it has a skin, its joints move it. */
native final function Vector GetVertex(AssetNode Instance, int Index, float Time, optional string Clip);
/** The node that a reference stands for, such as the `mesh` of an instance. */
native final function AssetNode Follow(AssetNode Reference);
