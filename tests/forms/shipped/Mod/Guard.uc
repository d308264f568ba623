class Guard extends Object implements(Watcher);

`define NOISY false

delegate OnPick(int Index);
delegate OnLeave();

static function string Title()
{
	return "guard";
}

function See(const out Object Seen)
{
	`log("saw" @ Seen.Class.Name);
}

simulated stateonly function Rest()
{
	`log("rests");
}

function Work()
{
	local Watcher Same;
	local Vault Safe;
	local Purse Own;
	local delegate<OnPick> Picker;
	local delegate<OnLeave> Leaver;
	local array<int> Cards;

`if(`NOISY)
	Absent();
`endif
	Same = self;
	Same.See(self);
	Own.Coins = 2;
	Safe = new class'Vault';
	Picker = Safe.Open;
	Picker(Own.Coins);
	Leaver = Picker;
	Picker = 'Open';
	`log(Same.Title() @ bool(Leaver) @ bool(Picker));
	Cards.AddItem(1);
	Cards.AddItem(2);
	Cards.AddItem(3);
	Cards.AddItem(4);
	Cards.RandomizeOrder();
	`log(Cards.Length @ Cards[0] @ Cards[1] @ Cards[2] @ Cards[3]);
	GotoState('Tired');
	Rest();
}

state Tired
{
	function Rest()
	{
		Super.Rest();
	}
}

defaultproperties
{
}}
