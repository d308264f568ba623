// usc run --dialect ue2
class Demo extends Commandlet;

var int Total;
var array<string> Names;

delegate Adjust(out int Amount) { Amount += 1; }

function Double(out int Amount) { Amount *= 2; Log(Total @ Amount); }
function Enrol(out array<string> List) { List[List.Length] = "new"; Log(Names.Length @ List.Length); }

event int Main(string Params)
{
	local Demo Nobody;

	Adjust(Total);
	Adjust = Double;
	Adjust(Total); // expect: 1 2
	Nobody.Adjust(Total); // warning: Accessed None 'Nobody'
	Enrol(Names); // expect: 0 1
	Log(Total @ Names[0]); // expect: 2 new
	Spawn(class'Waiter');
	return 0;
}
