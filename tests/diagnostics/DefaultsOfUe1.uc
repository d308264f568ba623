// usc check --dialect ue1
class DefaultsOfUe1 extends Object;

var int Count, Slots[2];
var float Rate;
var string Text;
var Vector Place;
var array<int> List;
var class<Actor> Kind;
var transient int Scratch;

defaultproperties
{ Count=1
	Count = 2
	Count= 3
	Count=0x10
	Count=4; // Neither of these is a fault.
	Rate=1.0/4.0
	Slots[1]=5
	Slots(2)=6
	List(1)=7
	Text="a\"b"
	Place=(X=1, Y=2)
	Place=vect(1,2,3)
	Kind=Class'Core.Commandlet'
	Scratch=1
	Scratch=0
	/*
	Cout=8
	*/
}
