// A long `switch` is searched or looked up, and has to choose what testing its cases in turn would.
class Switches extends Commandlet;

enum ESuit { Clubs, Diamonds, Hearts, Spades, Cups, Swords };

var int Variable;

function string Dense(int N)
{
	local string Text;

	switch (N)
	{
		case 3: return "three";
		case -2: return "minus two";
		case 0:
		case 1: Text = "falls ";
		case 5: return Text $ "five";
		case 6: return "six";
		case 3: return "three again";
		default: return "other";
	}
}

function int Sparse(int N)
{
	switch (N)
	{
		case -2147483648: return 1;
		case 2147483647: return 2;
		case 2147483646: return 3;
		case 2147483645: return 4;
		case 2147483644: return 5;
		case 2147483643: return 6;
		case 1000: return 7;
		case -1000: return 8;
		case 0: return 9;
		case 77: return 10;
	}
	return 0;
}

function int Mixed(int N)
{
	switch (N)
	{
		case 1: case 2: case 3: case 4: case 5: return 1;
		case Variable: return 2;
		case 6: case 7: case 8: case 9: case 10: return 3;
	}
	return 0;
}

function int OfName(name Word)
{
	switch (Word)
	{
		case 'Red': return 1;
		case 'Green': return 2;
		case 'Blue': return 3;
		case 'None': return 4;
		case 'Main': return 5;
	}
	return 0;
}

function int OfSuit(ESuit Suit)
{
	switch (Suit)
	{
		case Swords: return 1;
		case Clubs: return 2;
		case Hearts: return 3;
		case Spades: return 4;
		case Cups: return 5;
	}
	return 0;
}

event int Main(string Params)
{
	local string Text;
	local int N;

	for (N = -3; N < 8; N++)
		Text $= Dense(N) $ ",";
	`log(Text); // expect: other,minus two,other,falls five,falls five,other,three,other,five,six,other,
	`log(Dense(MaxInt) @ Dense(-MaxInt - 1)); // expect: other other
	`log(Sparse(-MaxInt - 1) @ Sparse(MaxInt) @ Sparse(MaxInt - 4) @ Sparse(MaxInt - 5) @ Sparse(-MaxInt)); // expect: 1 2 6 0 0
	`log(Sparse(1000) @ Sparse(-1000) @ Sparse(0) @ Sparse(77) @ Sparse(78)); // expect: 7 8 9 10 0
	Variable = 7;
	`log(Mixed(5) @ Mixed(7) @ Mixed(8) @ Mixed(11)); // expect: 1 2 3 0
	`log(OfName('BLUE') @ OfName('') @ OfName(name("ma" $ "in")) @ OfName(name("New" $ N))); // expect: 3 4 5 0
	`log(OfSuit(Clubs) @ OfSuit(Diamonds) @ OfSuit(Swords)); // expect: 2 0 1
	return 0;
}
