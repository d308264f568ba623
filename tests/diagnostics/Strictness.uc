// usc check --message-format short
// What looks harmless, and is still refused.
class Strictness extends Actor;

enum EMood { MOOD_Calm, MOOD_Angry };
enum ESize { SIZE_Small, SIZE_Large };

var byte Small;
var int Whole;
var EMood Temper;

function Look(const out Actor Any);
function TakeActor(out Actor Any);
function TakeVector(out Vector Any);
function Read(const out Vector Any);

function Forms(string Text, array<Strictness> Mine, array<Actor> All, Plane Flat, EMood Mood, Strictness Other)
{
	local int I;

	{
		I = 0x;
	}
	All[0] = new class'Actor';
	Mood = EMood(Text);
	Mood = SIZE_Large;
	All = Mine;
	Flat = vect(1, 2, 3);
	Look(Other);
	TakeActor(Other);
	TakeVector(Flat);
	Read(vect(1, 2, 3));
	Flat.X = 1.2.3 + I;
	switch (Flat)
	{
		default:
	}
}

auto state First
{
Begin:
	goto 'Nowhere';
}

auto state Second
{
}

defaultproperties
{
	Small=300
	Whole=1.5
	Temper=7
}
