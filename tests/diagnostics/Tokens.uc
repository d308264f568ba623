class Tokens extends Object;

function F(string S, int N)
{
	S = "never closed;
	N = 2 § 3;
	N = 3000000000;
}

/* An outer comment /* and an inner one */
