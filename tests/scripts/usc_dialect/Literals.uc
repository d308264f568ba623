// usc run --dialect usc
class Literals extends Commandlet;

struct Purse
{
	var int Coins;
	var string Owner;
	var array<name> Items;
	structdefaultproperties
	{
		Owner="nobody"
	}
};

struct Pouch extends Purse { var Vector Spot; };

function float Sum(array<float> Values)
{
	local float Total;
	local float Value;
	foreach Values(Value)
		Total += Value;
	return Total;
}

function array<Object> Both(bool bAny)
{
	return bAny ? [self, None] : [];
}

function array<float> Nested(int N)
{
	return N < 2 ? (N == 0 ? [] : ([1])) : N == 2 ? [] : [3, 4];
}

event int Main(string Params)
{
	`log(Nested(0).Length @ Nested(1) @ Nested(2).Length @ Nested(3)); // expect: 0 (1) 0 (3,4)
	local array<int> List = [1, 2, 3,];
	List = [List[2], List[0], List.Length];
	`log(List @ Sum([1, 2.5]) @ Sum([])); // expect: (3,1,3) 3.5000 0.0000
	`log([1, 2.5] @ ["a", "b"][1] @ [1, 2].Length); // expect: (1,2.5) b 2
	`log(Both(true).Length @ Both(false).Length); // expect: 2 0

	local int Fixed[3] = [7, 8];
	Fixed = [Fixed[1], Fixed[0]];
	`log(Fixed); // expect: (8,7,0)

	local Purse Mine = Purse{Coins=3, Items=['Rope']};
	`log(Mine); // expect: (Coins=3,Owner="nobody",Items=("Rope"))
	Mine = Purse{Owner=string(Mine.Coins), Coins=Len(Mine.Owner)};
	`log(Mine); // expect: (Coins=6,Owner="3",Items=())
	`log(Purse{}.Owner @ (Purse{} == Purse{Owner="nobody"})); // expect: nobody True

	// Each has its own copy of the array.
	local array<name> Items = ['Axe'];
	local array<Purse> Purses = [Purse{Items=Items}, Pouch{Items=Items, Spot=vect(1, 2, 3)}];
	Purses[0].Items[0] = 'Oil';
	`log(Items @ Purses[0].Items @ Purses[1].Items); // expect: ("Axe") ("Oil") ("Axe")

	local Purse Spare[2] = [Literals.Purse
	{
		Coins = 1,
	}];
	`log(Spare[0].Coins @ Spare[1].Owner); // expect: 1 nobody

	local map<name, int> Stock = [];
	Stock['Rope'] = 1;
	Stock = [];
	`log(Stock.Length); // expect: 0

	switch Mine.Coins { case 6: `log("a block"); } // expect: a block
	return 0;
}
