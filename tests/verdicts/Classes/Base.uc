// What the cases inherit.
class Base extends Actor;

const Two = 2;
const Half = 0.5;

enum EColor { Red, Green, Blue };
enum ESize { Small, Large };

struct Pair { var int N; var bool bOn; var EColor Tint; var const int Fixed; var private int Own; };
struct Triple extends Pair { var int M; };

var int Count, Slots[4], Spare[4];
var const int Limit, Limits[2];
var const array<int> Frozen;
var const bool bLocked;
var const Pair Kept;
var private int Secret;
var config int Setting;
var array<int> List;
var array<Base> Bases;
var array<Actor> Actors;
var Base Friend;
var class<Base> Kind;

function int Int1(int A) { return A; }
function float Float1(float A) { return A; }
function EColor Color1(EColor A) { return A; }
function Text1(coerce string A);
function Number1(coerce int A);
function Maybe(optional int A, optional int B);
function Pair MakePair() { return Kept; }
function Base Me() { return self; }
function array<int> MakeList() { return List; }
function OutInt(out int A);
function OutByte(out byte A);
function OutColor(out EColor A);
function OutVector(out vector A);
function OutActor(out Actor A);
function OutClass(out class<Actor> A);
function Four(int A[4]);
function Nothing();
simulated function Shown();
exec function Command();
singular function Once();
event Happened();
final function Last();
static function int Shared() { return 0; }

state Idle
{
	function OnlyIdle();
}
