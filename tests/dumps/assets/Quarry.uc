class Quarry extends Object;

#exec OGRE IMPORT FILE=rock.material

function Asset Skin()
{
	return Asset'Rock';
}
