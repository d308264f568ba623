class Flow extends Actor;

function int Choose(bool bOn, optional int Count = 3)
{
	while (bOn && Count > 0 || !bOn)
		Count--;
	switch (Count)
	{
	case 1:
		return bOn ? 1 : 2;
	}
	Assert(bOn);
	return float(Count);
}

function Skip()
{
	local Actor Other;

	Choose(true);
	foreach AllActors(class'Actor', Other)
		return;
}

auto state Waiting
{
	ignores Skip;

	function int Choose(bool bOn, optional int Count) { return Global.Choose(bOn); }

Begin:
	Sleep(1);
	goto 'Done';
Done:
	stop;
}
