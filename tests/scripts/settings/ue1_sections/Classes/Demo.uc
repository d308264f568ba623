// usc run --dialect ue1
// The output is that of Unreal Tournament 469d.
class Demo extends Commandlet;

event int Main(string Params)
{
	local Object Market;
	local Stall S;

	Log(class'Rules'.static.Show());
	Log(class'Duel'.static.Show());
	Log(class'Race'.static.Show());

	// An object's section has just its name, and its file that of its outer.
	S = new(None, 'Fish') class'Stall';
	Log(S.Rent);
	Market = new(None, 'Track') class'Rules';
	S = new(Market, 'Fish') class'Stall';
	Log(S.Rent);

	Log(Localize("Signs", "Open", "ue1_sections") @ Localize("Signs", "Shut", "ue1_sections"));
	return 0;
}
