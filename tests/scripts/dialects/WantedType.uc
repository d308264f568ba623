// usc run --dialect ue1
// The answers are those of Unreal Tournament 469d.
class WantedType extends Commandlet;

const One = 1;

enum EColor { Red, Green, Blue };

function float Half() { return 1 / 2; }
function Whole(coerce int I) { Log(I); }

function Literals()
{
	local float F;
	local int I;
	local byte B;
	local vector V;

	I = 1;
	V = vect(1,2,3);
	F = 1 / 2; Log(F); // expect: 0.500000
	F = I / 2; Log(F); // expect: 0.000000
	F = (1 / 2); Log(F); // expect: 0.500000
	F = 1 + 1 / 2; Log(F); // expect: 1.000000
	F = -1 / 2; Log(F); // expect: -0.500000
	F = - 1 / 2; Log(F); // expect: 0.000000
	F = -(1 / 2); Log(F); // expect: 0.000000
	F = One / 2; Log(F); // expect: 0.500000
	F = self.One / 2; Log(F); // expect: 0.500000
	F = EColor.EnumCount / 2; Log(F); // expect: 1.000000
	F = (1 / 2 * V).X; Log(F); // expect: 0.500000
	F = 16777217 & 1; Log(F); // expect: 0.000000
	F = 0; F += 1 / 2; Log(F); // expect: 0.000000
	Log(Half() @ Abs(3 / 2) @ float(1 / 2)); // expect: 0.500000 1.500000 0.000000
	I = 2.0 / 4 * 10; Log(I); // expect: 0
	I = 2.5 * 2; Log(I); // expect: 5
	B = 3.0 / 2 * 2; Log(B); // expect: 2
	B = 300.0 / 200 * 2; Log(B); // expect: 3
}

function Parentheses()
{
	local float F;
	local int I;
	local byte B;
	local vector V;

	V = vect(1,2,3);
	F = 5;
	I = (F / 2) * 100; Log(I); // expect: 200
	I = 100 * (F / 2); Log(I); // expect: 250
	Whole((F / 2) * 2); // expect: 4
	F = 2.5; I = ((F) * V).Y; Log(I); // expect: 4
	I = 2; F = (I + 1) / 2; Log(F); // expect: 1.500000
	I = 299; B = (I + 1) / 2; Log(B); // expect: 22
	Log((I + 5) < "6"); // expect: True
}

function Cases(int Green)
{
	local byte B;
	local EColor C;
	local array<int> L;

	B = 44;
	switch (B) { case 300: Log("wraps"); } // expect: wraps
	switch (2) { case 2.5: Log("truncates"); } // expect: truncates
	switch (vect(1,2,3)) { case vect(0,0,0): Log("zero"); case vect(1,2,3): Log("struct"); } // expect: struct
	switch (7) { default: B = 1; default: Log(B); } // expect: 1
	C = Green; Log(C); // expect: 1
	L.Length = 2;
	L.Insert(0); Log(L.Length); // expect: 3
	L.Remove(0); Log(L.Length); // expect: 2
}

function Constants(WantedType Other)
{
	Log(Other.One); // warning: Accessed None
	// expect: 0
	Log(0.5 + Other.One); // warning: Accessed None
	// expect: 0.500000
	Other = self;
	Log(0.5 + Other.One); // expect: 1.500000
}

event int Main(string Parms)
{
	Literals();
	Parentheses();
	Cases(2);
	Constants(None);
	return 0;
}
