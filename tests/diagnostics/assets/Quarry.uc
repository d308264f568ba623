class Quarry extends Object;

#exec OGRE IMPORT FILE=rock.material
#exec OGRE IMPORT FILE=rock.material NAME=Glow MIPS=Off

var Material Skin;

function Choose()
{
	Skin = Material'Rock/Wte';
	Skin = ParticleSystem'Glow';
	Skin = Asset'Glow';
	Scene'Rock/Wet'.GetType();
}

defaultproperties
{
	Skin=Material'Glw'
}
