/** A game keeps its own Material and Scene, and reaches the importers' through their package or through Asset. */
class Demo extends Commandlet;

#exec OGRE IMPORT FILE=rock.material

var Material Own;
var Importers.Material Imported;

event int Main(string Params)
{
	local Scene Opening;

	Opening.Act = 1;
	`log(PathName(Material'Walls.Brick'.Class) @ Material'Rock'.Shine @ Own @ Opening.Act); // expect: Game.Material 0 Slate 1
	`log(PathName(FindObject("Material", class'Class')) @ ClassIsChildOf(class'Glossy', Own.Class)); // expect: Game.Material True
	`log(Imported.GetChild("lod_values").GetInt() @ (Imported == Asset'Rock')); // expect: 7 True
	return 0;
}

defaultproperties
{
	Own=Material'Walls.Slate'
	Imported=Material'Rock'
}
