class Demo extends Commandlet;

struct Bounds
{
	var Vector Low, High;
};

var Bounds Room;
var string Title;

event int Main(string Params)
{
	Log(Room.High.Y); // expect: 5.000000
	SetPropertyText("Room", "span(vect(0,0,0), vect(7,8,9))");
	Log(Room.High.Y); // expect: 8.000000
	SetPropertyText("Title", "span(1) of a bridge");
	Log(Title); // expect: span(1) of a bridge
	return 0;
}

defaultproperties
{
	Room=span(vect(1,2,3), vect(4,5,6))
}
