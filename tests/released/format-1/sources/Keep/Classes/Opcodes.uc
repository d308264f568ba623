/** Runs the opcodes and the kinds of constant that Guard does not. */
class Opcodes extends Object;

var array<Item.Stats> Shelf;

delegate int Order(int A, int B)
{
	return A - B;
}

function int Rising(int A, int B)
{
	return B - A;
}

static function string Greet(optional string Who = "stranger", optional int Times = 1)
{
	return Who @ Times;
}

function ShowValues()
{
	local byte Low;
	local Color Tint;
	local Vector2D Spot;

	Low = 200;
	Tint = rgba(255, 128, 1, 64);
	Spot = vec2D(1,2) + vec2D(3,4);
	assert(Low > 100 && !(Low > 250 || false));
	`log(Low @ Tint.G @ Spot.Y @ vect(1,2,3) * 0.5 @ rot(0,16384,0) @ 'Gate' @ "Grüße" @ (Low > 5 ? "many" : "few"));
	`log(Greet(, 2) @ class'Opcodes'.static.Greet("friend") @ GetEnum(enum'ERarity', 2) @ RARITY_Plain);
}

function ShowArrays()
{
	local array<int> Numbers;
	local delegate<Order> Chosen;

	Numbers.Add(2);
	Numbers.AddItem(9);
	Numbers.Insert(0, 1);
	Numbers.InsertItem(1, 4);
	Numbers.Remove(0, 1);
	Numbers.RemoveItem(0);
	Numbers.AddItem(6);
	Chosen = Rising;
	Numbers.Sort(Chosen);
	`log(Numbers.Length @ Numbers[0] @ Numbers.Find(9) @ Chosen(1, 5) @ Order(1, 5));
	Shelf.Length = 2;
	Shelf[1].Weight = 5;
	`log(Shelf.Find('Weight', 5) @ Shelf[0].Maker @ Shelf[0] == Shelf[1] @ Shelf[0] != Shelf[1]);
}

function ShowObjects()
{
	local Object Thing;
	local Priced Ware;

	Thing = new(self, "Lamp") class'Item';
	Ware = Item(Thing);
	`log(Thing.Name @ Thing.Class @ Thing.Outer @ Ware.Price() @ Item(Thing).Facts.Weight @ Guard(Thing) == None);
	`log(Thing.IsA('Item') @ class'Item'.default.Rarity);
	return;
}
