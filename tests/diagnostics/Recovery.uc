// usc check --message-format short
// Each function has one mistake, and what follows it must give no other message.
class Recovery extends Actor implements(Interface;

struct Stats { var int Health; };

var Stats Plain Boss;
var array<int> List;

static final operator(20) int Plus(int A int B) { return A + B; }

function int Initialised()
{
	local int I = 3;

	return I;
}

function float WithoutComma()
{
	local Vector A B;

	A.X = 1;
	B = A;
	return B.X + Plain.Health + Boss.Health;
}

function WithoutAngle()
{
	local class<Actor K;

	K = Class;
	Spawn(K);
}

function int MisspeltLocal()
{
	locl int Q;

	Q = 1 Plus 2;
	return Q;
}

function OpenHead()
{
	local int I;

	foreach List(I {
		List[0] = I;
	}
}

function AsInC()
{
	local int I;

	do {
		I++;
	} while (I < 3);
}

function EmptyCase(int I)
{
	switch (I)
	{
		case :
			break;
	}
}

static function TwoRulesAtOnce()
{
	Sleep(1);
}

state Waiting
{
Begin
	Sleep(1);
	goto 'Begin';
}
