/** A way between two rooms. */
class Door extends Actor implements(Openable);

`include(Hinges.uci)

enum ELock { LOCK_None, LOCK_Bolted };

struct Panel
{
	var float Width;
	var ELock Lock;
};

var Panel Panels[HINGES];
var array<Panel> Spares;
var ELock Lock; // How it is kept shut.
var class<Key> KeyClass;
var instanced Key Spare;
var private int Secret;

delegate OnOpen(Door Which);

/**
 * Swings the door.
 * Gives whether it moved.
 */
function bool Open(Actor By, optional float Speed = 1.5)
{
	local int Tries;

Again:
	Tries++;
	if (Lock == LOCK_Bolted && Tries < HINGES)
		goto Again;
	`Say("opened by" @ By @ Speed @ Secret);
	OnOpen(self);
	GotoState('Swinging', 'Creak');
	SetTimer(1, false, 'Shut');
	return Spares.Find('Width', 1) < ELock.EnumCount;
}

function Shut()
{
	Panels[0].Width = VSize(vect(1, 2, 3));
}

static function int Count() { return HINGES; }

function Greet(Door Which) {}

state Swinging
{
	ignores Shut;

Begin:
	goto 'Creak';
Creak:
	Sleep(1);
}

defaultproperties
{
	Begin Object Class=Key Name=SpareKey
		Teeth=HINGES
	End Object
	Spare=SpareKey
	Lock=LOCK_Bolted
	Panels(0)=(Width=2,Lock=LOCK_None)
	KeyClass=class'Key'
	OnOpen=Greet
}
