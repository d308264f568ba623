class Lenient extends Commandlet;

struct Pair { var int A, B; };

var Pair Own;
var array<Actor> Actors;
var array<int> Numbers;

delegate int Order(int A, int B) { return B - A; }

event int Main(string Params)
{
	local Object Any;
	local int N;

	Any = Spawn(class'Worker');
	Actors.AddItem(Any);
	Actors.AddItem(self.Outer);
	`log("array methods take related classes:" @ Actors.Find(Any) @ Actors[1]);
	`log("structs with one name and layout are one type:" @ class'Worker'.static.Sum(Own));
	Numbers.Sort(Order);
	foreach (self.Numbers)(N)
	{
		`log("sorted by the body of a delegate:" @ N);
	}
	return 0;
}

defaultproperties
{
	Numbers=(2,1)
	Own=(A=1,B=2)
}
