// Cases that lie close together are a table, and the others are halved until few are left.
class Switches extends Object;

function bool Dense(int N)
{
	switch (N)
	{
		case 1: case 2: case 3: case 5: case 6: return true;
	}
	return false;
}

function bool Sparse(int N)
{
	switch (N)
	{
		case 1: case 20: case 300: case 4000: case 50000: return true;
	}
	return false;
}
