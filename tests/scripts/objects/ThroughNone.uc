// Each way of going through None warns once, with the variable's name.
class ThroughNone extends Commandlet;

var ThroughNone Nil;
var int Count, Slots[2];
var string Text;
var array<int> List;

function Vector Place(int Steps) { return vect(1, 1, 1) * Steps; }

event int Main(string Params)
{
	local class<ThroughNone> NoClass;

	Text = "old";
	Text = Nil.Text; // warning: Accessed None 'Nil'
	Nil.Count += 1; // warning: Accessed None 'Nil'
	Nil.Text $= "x"; // warning: Accessed None 'Nil'
	Nil.List[3] = Count++; // warning: Accessed None 'Nil'
	Nil.List.AddItem(1); // warning: Accessed None 'Nil'
	`log("[" $ Text $ "]" @ Count); // expect: [] 1
	`log(Nil.Slots[Count]); // warning: Accessed None 'Nil'
	// expect: 0
	`log(Nil.List.Length); // warning: Accessed None 'Nil'
	// expect: 0
	`log(Nil.Place(Count++) @ Count); // warning: Accessed None 'Nil'
	// expect: 0.00,0.00,0.00 1
	`log(Nil.Name); // warning: Accessed None 'Nil'
	// expect: None
	`log(NoClass.default.Count); // warning: Accessed None 'NoClass'
	// expect: 0
	`log(new NoClass); // warning: new has no class
	// expect: None
	return 0;
}
