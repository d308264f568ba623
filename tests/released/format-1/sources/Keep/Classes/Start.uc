class Start extends Commandlet;

#exec OGRE IMPORT FILE=Assets/wall.material
#exec SCENE IMPORT FILE=Assets/arm.dae NAME=Arm

event int Main(string Params)
{
	local Opcodes All;

	All = new class'Opcodes';
	All.ShowValues();
	All.ShowArrays();
	All.ShowObjects();
	`log(Scene'Arm'.GetPose(Scene'Arm'.FindNode("Hand"), 0.5, "Swing").Location);
	`log(Scene'Arm'.GetVertex(Scene'Arm'.FindByType("instance"), 10, 0.5, "Swing"));
	Spawn(class'Guard');
	return 0;
}
