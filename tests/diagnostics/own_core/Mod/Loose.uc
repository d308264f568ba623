class Loose extends Object;

enum EMood { MOOD_Calm };

var array<Loose> Mine;

function Raise(out Vector V) { V.X = 7; }

function Go()
{
	local Plane P;
	local Vector V;
	local array<Object> All;
	local Object Any;
	local Lock L;

	V.Z = 1.5.3;
	P.W = 4;
	P = V;
	Raise(P);
	Mine.Length = 2;
	All = Mine;
	Any = self;
	L = Any;
	LogInternal(P.X @ P.Z @ P.W @ All.Length @ L @ EMood(MOOD_Calm));
}

function Object Make()
{
	default:
	return new class'Door';
}

auto state First { ignores Nothing; }
auto state Second {}
