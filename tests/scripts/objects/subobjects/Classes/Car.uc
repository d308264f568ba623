// Instanced subobjects are copied once for each owner, at any depth, and a subclass edits its own.
class Car extends Object;

var instanced Motor Drive;
var instanced array<Motor> Parts;
var Motor Plate;
var int Wheels;

delegate int Count();
function int CountWheels() { return Wheels; }

defaultproperties
{
	Begin Object Class=Motor Name=Main
		Begin Object Class=Motor Name=Small
			Power=2
		End Object
		Power=90
		Pump=Small
	End Object
	Begin Object Class=Motor Name=Shared
	End Object
	Drive=Main
	Parts.Add(Main)
	Plate=Shared
	Wheels=6
	Count=CountWheels
}
