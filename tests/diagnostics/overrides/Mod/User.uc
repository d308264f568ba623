class User extends Object;

function Use(Lamp L, const int N, array<int> List)
{
	L.Fuse = 1;
	L.Open();
	L.Serial = 2;
	L.Watts++;
	N = 3;
	List.Length += 1;
}
