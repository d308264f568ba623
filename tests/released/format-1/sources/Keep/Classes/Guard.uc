/** At two seconds, it waits three latent calls deep, over a paused state, with every kind of value and timer. */
class Guard extends Actor;

var bool bAlert;
var byte Rank;
var float Stamina;
var name Watchword;
var string Motto, Oath, SameOath;
var int Posts[3], Ticks;
var array<int> Log, SameLog;
var array<Item.Stats> Pack;
var Item Badge, Sword;
var Priced Ware;
var class<Item> Favourite;
var AssetNode Paint;
var Guard Relief;

delegate OnRelieved();

function Report()
{
	`log(bAlert @ Rank @ Stamina @ Watchword @ Motto @ Oath == SameOath @ Posts[2] @ Ticks);
	`log(Log.Length @ Log[1] @ SameLog[0] @ Pack[1].Weight @ Pack[1].Maker @ Favourite @ Relief.bDeleteMe);
	`log(Badge.Name @ Badge.Rarity @ Sword @ Sword.Rarity @ Ware.Price() @ new class'Item');
	`log(Paint.GetChild("diffuse").GetVector() @ class'Item'.default.Facts.Weight @ class'Item'.default.Tax @ Rand(1000));
	`log("paused timer" @ GetTimerRate('Never') @ GetTimerCount('Never'));
}

event PostBeginPlay()
{
	bAlert = true;
	Rank = 200;
	Stamina = 0.75;
	Watchword = 'Heron';
	Motto = "Grüße, 門";
	Oath = "An oath that is long enough to be saved only once";
	SameOath = Oath;
	Posts[2] = Rand(1000);
	Log.AddItem(5);
	Log.AddItem(6);
	SameLog = Log;
	Pack.Length = 2;
	Pack[1].Weight = 8;
	Sword = new Favourite;
	Sword.Tax = 4;
	Sword.SaveConfig();
	Ware = Sword;
	Badge.Rarity = RARITY_Plain;
	class'Item'.default.Facts.Weight = 11;
	Paint = Material'Wall/Wet'.FindByName("Main");
	OnRelieved = Report;
	SetTimer(1.25, true, 'Bell');
	SetTimer(3.5, false, 'Dusk');
	SetTimer(9, false, 'Never');
	PauseTimer(true, 'Never');
}

event Tick(float DeltaTime)
{
	Ticks++;
}

function Bell()
{
	`log("bell at" @ WorldInfo.TimeSeconds);
}

function Dusk()
{
	`log("dusk in" @ GetStateName());
}

function Never();

function string Call()
{
	return "all is well";
}

latent function int Walk(int Steps, out int Tally, optional string Gait = "walks")
{
	local int Step;

	for (Step = 1; Step <= Steps; Step++)
	{
		Sleep(0.75);
		Tally += Step;
		`log(Gait @ Step);
	}
	return Steps * 10;
}

latent function int Circle(int Laps)
{
	local string Where;

	Where = "the wall";
	Laps = Rand(5) + Laps * Walk(4, Log[1]);
	`log("left" @ Where);
	return Laps;
}

auto state Watching
{
	event BeginState(name Previous)
	{
		if (Owner == None)
		{
			Relief = Spawn(class'Guard', self);
			Relief.Destroy();
		}
	}

Begin:
	Sleep(0.25);
	PushState('Patrolling');
	goto('Done');
Asleep:
	stop;
Done:
	ClearTimer('Bell');
	OnRelieved();
}

state Patrolling
{
	ignores Never;

	function string Call()
	{
		return "on patrol," @ Global.Call();
	}

Begin:
	`log(Call() @ Circle(2));
	PopState();
}

defaultproperties
{
	Begin Object Class=Item Name=Brass
		Rarity=RARITY_Epic
	End Object
	Badge=Brass
	Favourite=class'Item'
}
