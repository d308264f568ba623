// In an engine's dialect these words are a script's own, and a native map is only declared.
class OwnNames extends Commandlet;

struct double { var int A, B; };
struct int64 { var int Low, High; };

var native const map{FName, INT} Lookup;
var native map<name, int> Older;
var double Time;
var int map;

event int Main(string Params)
{
	local int64 double;

	Time.B = 2;
	double.High = 3;
	map = 1;
	`log(Time.B @ double.High @ (map < 2)); // expect: 2 3 True
	return 0;
}
