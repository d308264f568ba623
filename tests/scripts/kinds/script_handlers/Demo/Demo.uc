class Demo extends Commandlet config(Game);

const Blink = secs(0.25);

struct Timing
{
	var int Wait;

	structdefaultproperties
	{
		Wait=secs(4)
	}
};

var float Pause;
var Clock Morning;
var config int SetPause;
var config Clock SetAlarm;
var config string SetTitle, SetQuoted;

event int Main(string Params)
{
	local Timing Usual;
	local array<int> Some;

	`log(secs(1.5) @ Blink @ total(Blink, secs(1), 7) @ total() @ Usual.Wait); // expect: 1500 250 1257 0 4000
	Some = squares(4);
	`log(Some.Length @ Some[3] @ shout("go")); // expect: 4 9 GO!

	// The handlers ran when the package was loaded.
	class'Clock'.default.Scale = 1;
	`log(secs(2)); // expect: 2000
	class'Clock'.default.Scale = 1000;

	// An object belongs to one VM, so its handler runs at each evaluation.
	`log(alarm(5).Due @ alarm(5).Label @ (alarm(5) == alarm(5))); // expect: 5 Plain False
	`log(Pause @ Morning.Due @ Morning.Label); // expect: 2000.0000 250 Early
	`log(SetPause @ SetAlarm.Due @ SetAlarm.Label @ SetTitle @ SetQuoted); // expect: 1500 3000 Late HEY! shout(1)
	`log(SetPropertyText("Pause", "secs(0.5)") @ SetPropertyText("Pause", "secs(-1)") @ Pause); // expect: True False 500.0000
	switch (250)
	{
		case secs(0.25):
			`log("blink"); // expect: blink
	}
	return 0;
}

defaultproperties
{
	Pause=secs(2)
	Morning=alarm(Blink, 'Early')
}
