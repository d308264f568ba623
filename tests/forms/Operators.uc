// usc run
class Operators extends Commandlet;

static final preoperator int Twice(int N) { return N * 2; }
static final postoperator int !(int N) { return N <= 1 ? 1 : N * (N - 1)!; }
static final operator(18) int Over(int A, int B) { return A / B; }

function Say(string Word) { `log(Word); }

event int Main(string Params)
{
	local int N;
	local bool bYes;

	bYes = true;
	`log(Twice 4 @ Twice(5) @ 4! @ 9 Over (1 + 2));
	N += bYes ? 5 : 6;
	`log("a condition is the longest bool before the ?:" @ N @ bYes ? "yes" : "no");
	`log(N > 9 && bYes ? "both" : "not both");
	bYes ? Say("a statement") : Say("never");
	return 0;
}
