class Declarations extends Object placeable config();

struct native Hinge
{
	var int Turns;;
#exec NOTHING
	enum EWay { Up };
};

var array<class<Object>> Kinds;
var(Doors, Walls) int Width;
var editinline Object Part;
var int Height "How high it is";

replication
{
	reliable if (true) Width;
};

function Stray() {};
function Comma(int I,) {}
private function Hidden(int None) {}

function Loops(int I)
{
	for (; I < 2; I++);
	for (I = 0; I < 2;) I++;
	do { I++; }
}

state Early
{
	Stray();
Begin:
}

state Late
{
	function Stray() {};
	function Comma(int I) {}
}
