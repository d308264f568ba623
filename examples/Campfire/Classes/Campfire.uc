/** Reads what a game would need to draw a campfire. A misspelt asset below is a compile error. */
class Campfire extends Commandlet;

#exec OGRE IMPORT FILE=Assets/campfire.material
#exec OGRE IMPORT FILE=Assets/campfire.particle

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

event int Main(string Params)
{
	local ParticleSystem Effect;

	foreach Effects(Effect)
	{
		Describe(Effect);
	}
	return 0;
}

defaultproperties
{
	Effects(0)=ParticleSystem'Campfire/Sparks'
	Effects(1)=ParticleSystem'Campfire/Smoke'
}
