class Probe extends Actor;

// The host has these members and values in another order.
enum EMood { Wild, Calm };
struct Loot { var array<name> Tags; var int Gold; };

native function string Describe(bool B, byte Y, float F, string S, name N, optional int I);
native function Vector Mirror(Vector V, out Rotator R);
native function EMood Enrich(out Loot L, EMood M);
native static final operator(20) int + (Loot L, int Coins);
native iterator function Upto(int Last, out int N);
native function Probe Relay(name Callee, class<Actor> Kind);
native function int Misbehave(int How);
native latent function string Rest();

var string Rested;

function string Scalars() { return Describe(true, 200, 1.5, "é", 'Bob') @ Describe(false, 0, 0, "", '', 7); }

function string Geometry()
{
	local Rotator R;
	local Vector V;

	R.Yaw = 5;
	V = Mirror(vect(1,2,3), R);
	return V @ R.Pitch @ R.Yaw;
}

function string Structs()
{
	local Loot L;
	local EMood M;

	L.Gold = 2;
	L.Tags[0] = 'Old';
	M = Enrich(L, Calm);
	return M @ (L + 1) @ L.Tags[0] @ L.Tags[1];
}

function string Iterates()
{
	local int N;
	local string Seen;

	foreach Upto(3, N)
		Seen $= N;
	return Seen;
}

function Probe Myself(class<Actor> Kind) { return Kind == class'Probe' ? self : None; }
function Probe Refuses(class<Actor> Kind) { Assert(false); return None; }
function string CallsBack() { return string(Relay('Myself', class'Probe') == self); }
function string FailsInside() { return string(Relay('Refuses', None)); }

auto state Resting
{
Begin:
	Rested = Rest();
}
