// Files lie over each other in the engine's order, and a subclass's section lies over its parent's.
class Demo extends Commandlet;

event int Main(string Params)
{
	local Merchant M;
	local string Wares;

	M = new class'Merchant';
	JoinArray(M.Wares, Wares);
	`log(M.Markup @ M.Mood @ Wares @ M.Guard @ M.Tax @ M.Secret); // expect: 1.7500 MOOD_Wild Lamp,Oil,Oil Info 8 0
	`log(M.Offers.Length @ M.Offers[1].Item @ M.Offers[1].Price @ M.Slots[0] @ M.Slots[2]); // expect: 2 Tea, hot 4 0 9
	`log(M.Greeting @ M.Days[1] @ Localize("Signs", "Open", "Shop") @ Localize("Signs", "Shut", "Shop")); // expect: Grüß dich = hello Tue Come in <?INT?Shop.Signs.Shut?>
	M.Markup = 3;
	M.SaveConfig();
	`log(class'Merchant'.default.Markup); // expect: 3.0000

	M = new class'Smith';
	`log(M.Markup @ M.Wares.Length @ M.Wares[0] @ M.Tax @ M.Greeting); // expect: 3.0000 1 Nails 8 Grüß dich = hello
	return 0;
}
