class Defaults extends Object;

var int Count, Slots[2];
var float Rate;
var Vector Size;
var config int Tunable;

defaultproperties {
	Cuont=1
	Count=Many
	Slots(2)=1
	Rate=1.0/60.0
	Size=(X=1,W=2)
	Tunable=3
	just some words
}
