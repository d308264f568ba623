class Misplaced extends Actor;

function F(int N)
{
	struct Pair { var int A, B; };
	break;
	local int Late;
	switch (N)
	{
	default:
		continue;
	case 1:
		stop;
	}
}

state Idle
{
Begin:
	return;
}
