// usc run --dialect ue1
class Older extends Commandlet;

#exec OGRE IMPORT FILE=rock.material

event int Main(string Params)
{
	Log(Material'Rock'.GetChild("diffuse").GetColor().R); // expect: 255
	return 0;
}
