class Helper extends Actor implements(Joiner);

var int Fixed[3];

function string Join(string A, int B)
{
	return A $ "/" $ B;
}

latent function int Twice(int N)
{
	Sleep(0.02);
	return 2 * N;
}
