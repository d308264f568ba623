/** Reads what a game would need to draw a campfire. A misspelt asset below is a compile error. */
class Campfire extends Commandlet;

#exec OGRE IMPORT FILE=Assets/campfire.material
#exec OGRE IMPORT FILE=Assets/campfire.particle
#exec SCENE IMPORT FILE=Assets/arm.dae NAME=Arm UP=Y METER=1

var array<ParticleSystem> Effects;

function Describe(ParticleSystem Effect)
{
	local Material Skin;
	local AssetNode Emitter;
	local float Life;

	Skin = Material(DynamicLoadObject(Effect.GetChild("material").GetString(), class'Material'));
	`log(Effect.GetAssetName() @ "is drawn with" @ Skin.FindByType("texture").GetString());
	foreach Effect.ChildNodes(Emitter, "emitter")
	{
		Life = Emitter.GetChild("time_to_live").GetFloat();
		`log("  particles at once:" @ int(Life * Emitter.GetChild("emission_rate").GetFloat()));
		`log("  they reach:" @ Emitter.GetChild("direction").GetVector() * Emitter.GetChild("velocity").GetFloat() * Life);
	}
}

/** An arm swings a torch, and the sparks follow its hand. */
function Swing(Scene Arm, ParticleSystem Sparks)
{
	local Vector Min, Max, Hand;
	local float Time;

	Arm.GetBounds(Min, Max, Arm.FindMesh("Sleeve"));
	`log("the arm is" @ Max.Y - Min.Y @ "m long");
	for (Time = 0; Time <= Arm.GetDuration("Swing"); Time += 0.5)
	{
		Hand = Arm.GetPose(Arm.FindNode("Hand"), Time, "Swing").Location;
		`log("  at" @ Time @ "s," @ Sparks.GetAssetName() @ "starts from" @ Hand);
	}
}

event int Main(string Params)
{
	local ParticleSystem Effect;

	foreach Effects(Effect)
	{
		Describe(Effect);
	}
	Swing(Scene'Arm', Effects[0]);
	return 0;
}

defaultproperties
{
	Effects(0)=ParticleSystem'Campfire/Sparks'
	Effects(1)=ParticleSystem'Campfire/Smoke'
}
