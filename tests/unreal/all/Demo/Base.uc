class Base extends Object
	config(Demo);

const Limit = 300;

enum EMood
{
	MOOD_Calm,
	MOOD_Angry
};

struct Badge
{
	var string Title;
	var bool bShiny;
	var Vector Offset;
};

var() int Count;
var config float Ratio;
var(Display) EMood Mood;
var bool bOpen;
var private name Secret;
var int Slots[3];
var array<int> Queue;
var Badge Worn;
var Base Friend;
var class<Base> Kind;

function string Greet(optional int Times, optional bool bLoudly)
{
	return "Hello";
}

static function int Twice(int N)
{
	return N + N;
}

auto state Waiting
{
	event BeginState()
	{
		Global.Greet();
	}

Begin:
	Sleep(1);
Again:
	goto 'Begin';
}

state Deaf extends Waiting
{
	ignores BeginState, Greet;
}

defaultproperties
{
	Count=3
	Mood=MOOD_Angry
	bOpen=True
	Slots(1)=7
	Worn=(Title="First",Offset=(X=1.0,Y=0.0,Z=2.0))
	Kind=Class'Demo.Base'
}
