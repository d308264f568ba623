// usc run --dialect ue1
// The output is that of Unreal Tournament 469d.
class Demo extends Commandlet;

event int Main(string Params)
{
	local Rules R;

	// The defaults of the class and its heirs are loaded again, from text.
	R = new class'Rules';
	R.Seats = 16;
	R.Laps = 3;
	R.Slots[1] = 4;
	R.Speed = 0.1234567;
	R.Motto = "\"Go\" ";
	R.Maps.Length = 0;
	R.SaveConfig();
	Log(class'Rules'.static.Show());
	Log(class'Duel'.static.Show());

	// What is cleared keeps its value, and the rest is loaded again.
	R.Seats = 17;
	R.Laps = 5;
	R.ClearConfig("Seats");
	Log(R.Seats @ R.Laps @ R.default.Seats);
	return 0;
}
