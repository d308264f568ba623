class Demo extends Commandlet config(Game);

const Base = 5;
const Weak = dmg(ELEMENT_Fire, -Base);
const First = wave(class'Info', 'First', Weak, Weak);

enum EElement { ELEMENT_Fire, ELEMENT_Frost };

struct Damage
{
	var EElement Element;
	var int Amount;
};

struct Bounds
{
	var Vector Low, High;
};

struct Path
{
	var bool bLoops;
	var array<Vector2D> Points;

	structdefaultproperties
	{
		Points=(vec2D(9, 9))
	}
};

struct Wave
{
	var class<Actor> Kind;
	var name Tag;
	var array<Damage> Hits;
};

var Wave Opening, Blank;
var array<int> Numbers;
var config Damage SetHit;
var config Wave SetWave;
var config array<int> SetNumbers;
var config array<Vector2D> SetPoints;
var config Bounds SetRoom;

function Show(Wave It)
{
	`log(It.Kind @ It.Tag @ It.Hits.Length @ (It.Hits.Length > 0 ? It.Hits[It.Hits.Length - 1].Amount : 0));
}

function string Sort(Damage Hit)
{
	switch (Hit)
	{
		case Weak:
			return "weak";
		case dmg(ELEMENT_Frost, Base):
			return "frost";
	}
	return "other";
}

event int Main(string Params)
{
	local Path Walk;
	local array<int> Some;
	local int Round;

	`log(dmg(EElement.ELEMENT_Frost, Base).Element @ span(vect(1,2,3), vect(4,Base,-Base)).High); // expect: ELEMENT_Frost 4.00,5.00,-5.00
	Show(First); // expect: Info First 2 -5
	Show(wave(None, '')); // expect: None None 0 0
	`log(Sort(dmg(ELEMENT_Fire, -5)) @ Sort(dmg(ELEMENT_Frost, 5)) @ Sort(SetHit)); // expect: weak frost other

	// A change to one value never reaches the literal.
	for (Round = 0; Round < 2; Round++)
	{
		Walk = route(true, vec2D(1,2), vec2D(3,4));
		Some = ints(1, Base);
		`log(Walk.Points.Length @ Walk.Points[0].X @ Some[1]);
		Walk.Points[0].X = 8;
		Walk.Points.AddItem(vec2D(5,6));
		Some[1]++;
	}
	// expect: 2 1.0000 5
	// expect: 2 1.0000 5
	Walk = route(false);
	`log(Walk.Points.Length); // expect: 0

	Show(Opening); // expect: Info Opening 2 -5
	Show(Blank); // expect: None None 0 0
	`log(Numbers.Length @ Numbers[1]); // expect: 3 -5

	`log(SetHit.Element @ SetHit.Amount); // expect: ELEMENT_Frost 7
	Show(SetWave); // expect: Info Second 2 -5
	`log(SetNumbers.Length @ SetNumbers[1] @ SetPoints.Length @ SetPoints[1].Y @ SetRoom.High); // expect: 2 5 2 4.0000 7.00,8.00,9.00

	`log(SetPropertyText("Opening", "wave(class'Info', 'Third', dmg(ELEMENT_Frost, 3))")); // expect: True
	Show(Opening); // expect: Info Third 1 3
	`log(SetPropertyText("SetHit", "dmg(1, 3)") @ SetPropertyText("SetHit", "dmg(ELEMENT_Fire)") @ SetHit.Amount); // expect: False False 7
	`log(SetPropertyText("Opening", "wave(class'Demo', 'Fourth')") @ Opening.Tag); // expect: False Third
	return 0;
}

defaultproperties
{
	Opening=wave(class'Info', 'Opening', dmg(ELEMENT_Frost, Base), Weak)
	Blank=wave(None, '')
	Numbers=ints(1, -Base, 3)
}
