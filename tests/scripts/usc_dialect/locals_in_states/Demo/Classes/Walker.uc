class Walker extends Actor;

struct Pair { var int A, B; };

latent function int Slowly(int Value)
{
	Sleep(0.1);
	return Value;
}

auto state Walking
{
	local int Steps = 2;
Begin:
	for (local int I = 0; I < 2; I++)
	{
		local int Twice = I * 2;
		Sleep(0.1);
		`log(I @ Twice);
	}
	// expect: 0 0
	// expect: 1 2
Step:
	Sleep(0.1);
	`log(Steps);
	if (--Steps > 0)
		goto 'Step';
	// expect: 2
	// expect: 1
	for (local string I = "a"; I != "aa"; I $= "a")
		`log(I @ Slowly(3)); // expect: a 3
	`log([Slowly(1), 2, Slowly(3)]); // expect: (1,2,3)
	`log(Pair{A=Slowly(4), B=Slowly(5)}); // expect: (A=4,B=5)
	`log(f"{Slowly(6)} and {Slowly(7):03}"); // expect: 6 and 007
	GotoState('Resting', 'Later');
}

state Resting
{
	local string Mood = "calm";
Begin:
	`log("skipped");
Later:
	`log(Mood); // expect: calm
}
