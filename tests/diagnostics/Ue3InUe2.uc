// usc check --dialect ue2
class Ue3InUe2 extends Object;

function int F(array<int> List, optional int N = 1)
{
	`log("listing");
	List.AddItem(N);
	return N > 0 ? 1 : 2;
}
