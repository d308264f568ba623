/**
 * Has each type and each opcode that came with version 2, and waits while it holds them.
 * @formerly Wyrm
 */
class Dragon extends Actor;

const Age = 9000000000L;

enum EMetal { METAL_Tin, METAL_Silver, METAL_Gold };

struct Loot
{
	var class<Actor> Guard;
	var array<EMetal> Metals;
};

struct Purse
{
	var int Coins;
	var double Share;

	function int Doubled()
	{
		return 2 * Coins;
	}

	structdefaultproperties
	{
		Share=0.125
	}
};

var(Wealth) int64 Coins; // @formerly Gold
var double Weight;
var map<string, Purse> Purses;
var map<EMetal, array<int> > Bars;
var array<array<name> > Shelves;
var Loot Pile;
var string Saga, Verses[3];
var name Nickname;

static function int Gross(int Count)
{
	return 144 * Count;
}

function int Tribute()
{
	return gross(2);
}

event PostBeginPlay()
{
	Coins = Age + 1;
	Weight = 1.0d / 3;
	Purses["Zoë"] = Purse{Coins = 3};
	Purses["lost"].Coins = 1;
	Purses["Abe"].Coins = 5;
	Purses.Remove("lost");
	Bars[METAL_Gold] = [7, 8];
	Shelves = [['Cup', 'Crown'], [], ['Ring']];
	Pile = loot(class'Ember', METAL_Gold, METAL_Tin);
	Nickname = name("Old" $ Tribute());
	Saga = "Long ago. ";
	while (Len(Saga) < 40000)
		Saga $= Saga;
	Verses[0] = Mid(Saga, 5);
	Verses[1] = Left(Saga, 30000);
	Verses[2] = Mid(Saga, 20003, 40);
	Spawn(Pile.Guard);
	Spawn(class'Ember').Destroy();
}

latent function Count()
{
	local int64 Total = Coins;
	local Purse Empty;

	foreach Purses(local string Holder, local Purse Each)
	{
		Sleep(1.5);
		Total += Each.Doubled();
		`log(f"{Holder} has {Each.Coins:03}, which makes {Total} and {Each.Share + Empty.Share}");
	}
}

auto state Counting
{
Begin:
	Count();
	`log(Coins @ Weight @ Purses.Length @ Purses.Contains("lost") @ Bars[METAL_Gold][1] @ Tribute());
	`log(Shelves.Length @ Shelves[0][1] @ Shelves[1].Length @ Shelves[2][0] @ Nickname);
	`log(Pile.Guard.Name @ Pile.Metals[0] @ Pile.Metals[1]);
	`log(Len(Saga) @ Len(Verses[0]) @ Len(Verses[1]) @ Right(Verses[1], 5) $ Verses[2]);
}
