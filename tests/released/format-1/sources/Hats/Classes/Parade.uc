class Parade extends Commandlet;

event int Main(string Params)
{
	`log(Material'Wall/Wet'.GetAssetName());
	Spawn(class'HattedGuard');
	return 0;
}
