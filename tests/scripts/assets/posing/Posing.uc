class Posing extends Commandlet;

#exec SCENE IMPORT FILE=crane.dae

function string Show(Scene.ScenePose Pose)
{
	return Pose.Location @ Pose.Rotation @ Pose.Scale;
}

event int Main(string Params)
{
	local Scene Crane;
	local AssetNode Jib, Instance, Mesh;
	local Vector Min, Max;

	Crane = Scene'Crane';
	Jib = Crane.FindNode("Jib");
	Instance = Jib.GetChild("instance");
	Mesh = Crane.Follow(Instance.GetChild("mesh"));
	`log(Mesh.GetName() @ Mesh.GetChild("positions").GetVector(6)); // expect: Flag 1.00,0.00,3.00
	`log((Crane.FindMesh("flag") == Mesh) @ Crane.FindNode("Flag") @ Crane.FindNode("")); // expect: True None None
	`log(Crane.GetBounds(Min, Max, Mesh) @ Min @ Max); // expect: True 1.00,0.00,0.00 2.00,0.00,3.00
	`log(Crane.GetBounds(Min, Max) @ Min @ Max); // expect: True 6.00,0.00,5.00 8.00,0.00,8.00
	`log(Crane.GetDuration() @ Crane.GetDuration("Late")); // expect: 4.0000 3.0000

	`log(Show(Crane.GetPose(Jib, 2))); // expect: 0.00,10.00,5.00 0,16384,0 -2.00,1.00,1.00
	`log(Show(Crane.GetPose(Jib, 1, "Late"))); // expect: 0.00,10.00,5.00 0,16384,0 -2.00,1.00,1.00
	`log(Show(Crane.GetLocalPose(Jib, 2))); // expect: 10.00,0.00,5.00 0,0,0 -2.00,1.00,1.00
	`log(Crane.GetVertex(Instance, 2, 2)); // expect: 0.00,8.00,8.00

	Crane.GetPose(Mesh, 0); // warning: Scene'crane'.mesh Flag has no pose, since it is no node or joint
	Crane.GetPose(None, 0); // warning: the node is None
	Crane.GetPose(Jib, 0, "Early"); // warning: has no clip `Early`
	Crane.GetVertex(Instance, 3, 0); // warning: is no instance of a mesh with a vertex 3
	Crane.GetBounds(Min, Max, Jib); // warning: has no bounds, since it is no mesh
	return 0;
}
