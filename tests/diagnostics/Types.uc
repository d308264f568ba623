class Types extends Object;

delegate OnHit(int Damage);

function Move(int Steps, optional float Speed);
function Fetch(out int Result);

function int F(int N, string S, Actor A, float X)
{
	Move("far");
	Move();
	Move(1, 2, 3);
	Fetch(N + 1);
	Fetch(X);
	if (A) S = S + "!";
	A = self;
	A = Actor(self);
	N = int(N);
	OnHit = Fetch;
	N == 1;
	return;
}
