class Probe extends Object config(Game);

struct Point { var int X; };
struct Stop extends Point { var string Label; var Probe Guide; };
struct Tree { var array<Tree> Branches; };

var array<Stop> Route;
var Tree Oak;
var Actor Target;
var class<Probe> Kind;
var array<int> Hoard;
var config int Lives;

function int Sum(int A, optional int B = 10, optional int C = 100) { return A + B + C; }
function string Show() { return Route[0].X @ Route[0].Label @ (Route[0].Guide == self); }
event Hit(int Damage) { Lives -= Damage; }
function int Roll() { return Rand(1000000); }
function Speak() { `log("hello", true, 'Greeting'); }
function Stumble() { Target.Tag = 'Gone'; }
function Spin() { while (true) {} }
function Recurse() { Recurse(); }
function Grab() { Hoard.Length = 1 << 24; }

function Litter()
{
	local int I;

	for (I = 0; I < 200; I++)
	{
		Hoard.Length = 0;
		Hoard = Fresh();
	}
}

function array<int> Fresh()
{
	local array<int> Items;

	Items.Length = 20000;
	return Items;
}
