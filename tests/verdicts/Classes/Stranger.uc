// A class that the cases do not extend.
class Stranger extends Object;

const Three = 3;

enum EMood { Calm, Angry };

struct Box2 { var int Side; };

var EMood Mood;
var Box2 Held;
var int Value, Values[2];
var private int Secret;
var const int Limit;
var const bool bLocked;

function Feel(EMood NewMood);
static function int Shared() { return 0; }
