class Rules extends Object;

const Never = secs(-2);

enum EElement { ELEMENT_Fire };
enum EMood { MOOD_Calm };

struct Damage
{
	var EElement Element;
	var byte Amount;
};

var Damage Hit;
var int Pause;
var Vector Home;

function Use(byte Amount)
{
	local array<class<Actor> > Kinds;
	local Guid Id;

	Hit = dmg(MOOD_Calm, 1);
	Hit = dmg(0, 1);
	Hit = dmg(ELEMENT_Fire, 300);
	Hit = dmg(ELEMENT_Fire, Amount);
	Kinds = horde(class'Info', class'Rules');
	Id = guid("text");
	Pause = lost(1);
	Pause = secs(-1);
	Pause = secs(61);
	Pause = secs(13);
	Pause = secs(0);
	Pause = secs(1);
}

defaultproperties
{
	Hit=dmg(ELEMENT_Ice, 1)
	Pause=secs(-1)
	Home=vect(1, 2)
}
