// Each line waits in the middle of a statement, with something else pending.
class Waiter extends Actor;

struct Bag
{
	var array<int> Items;
	var string Label;
};

var Helper Other;
var array<Bag> Bags;
var int Calls;

delegate string Format(string A, int B);

function int Next()
{
	return ++Calls;
}

function string Dashed(string A, int B)
{
	return A $ "-" $ B;
}

function Fill(out int First, int Value, out int Second)
{
	First = Value;
	Second = Value + 1;
}

latent function int Slow(int N)
{
	Sleep(0.02);
	return N;
}

latent function Bump(out int Count, optional out int Spare, optional int Step = 10)
{
	Spare = 3;
	Sleep(0.02);
	Bags.Length = Bags.Length + 50;
	Count += Step + Spare;
}

latent function Relay(out Bag Whole)
{
	Bump(Whole.Items[1]);
}

latent function Loops()
{
	local array<string> Words;
	local string Line;

	while (Words.Length < 2)
	{
		Words.AddItem(Chr(97 + Words.Length));
		Sleep(0.02);
		Line $= Words[Words.Length - 1];
	}
	switch (Next())
	{
		case Slow(0):
			Line @= "never";
		case Slow(1):
			Line @= "one";
	}
	`log(Line); // expect: ab one
}

latent function Statements()
{
	local Joiner Joining;
	local int Own;

	`log(Next() + Slow(10) + Next()); // expect: 15
	`log((vect(1,2,3) * Next() + vect(1,0,0) * Slow(2)).X); // expect: 6.0000
	Joining = Other;
	`log(Joining.Join("i" $ Next(), Slow(1))); // expect: i5/1
	Format = Dashed;
	`log(Format("d", Slow(2))); // expect: d-2
	Bags.Length = 1;
	Fill(Bags[0].Items[Next() - 6], Slow(7), Own);
	`log(Bags[0].Items[0] @ Own); // expect: 7 8
	Bump(Other.Fixed[Next() - 5],, 1);
	Relay(Bags[0]);
	`log(Other.Fixed[2] @ Bags[0].Items[1] @ Bags.Length); // expect: 4 13 101
	Other.Fixed[Slow(1)] = Other.Twice(Slow(21));
	`log(Other.Fixed[1]); // expect: 42
	while (Slow(Own--) > 6)
	{
		`log(Own); // expect: 7
		// expect: 6
	}
}

auto state Working
{
Begin:
	Loops();
	Statements();
	PushState('Aside');
	`log("back"); // expect: aside
	// expect: back
}

state Aside
{
Begin:
	Sleep(0.05);
	`log("aside");
	PopState();
}
