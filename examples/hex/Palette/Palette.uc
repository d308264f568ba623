class Palette extends Commandlet;

`include(Natives/Palette.uci)

event int Main(string Params)
{
	`log(Css(hex("#ff8000")) @ Brightness(hex("#ff8000")));
	return 0;
}
