class Warning extends Actor glossy;

var int Tag;

replication
{
	if (true) Missing;
}

function int F(int A, int B)
{
	local int Idle, Zero;

	if (A > Zero)
	{
		return A & B | 1;
		A++;
	}
	if (B > 0)
}
