class Arrays extends Object;

var array<int> List;
var array<IntPoint> Points;

delegate int Order(int A, int B);

function Use(int N)
{
	List.Length = List.Length;
	List.Add(N);
	List.AddItem(N);
	List.Insert(0, N);
	List.InsertItem(0, N);
	List.Remove(0, N);
	List.RemoveItem(N);
	N = List.Find(N);
	N = Points.Find('Y', N);
	List.Sort(Order);
}
