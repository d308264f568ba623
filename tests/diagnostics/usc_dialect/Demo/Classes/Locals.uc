class Locals extends Object;

function float Scopes(int Done, byte Small)
{
	local int Total = "many";
	for (local int I = 0; I < 2; I++)
	{
		local int Total;
	}
	Done = I;
	foreach [1, 2](local int Item)
		Done += Item;
	Done = Item;
	int Spare = 2;
	local const int Fixed = 1;
	Fixed = 2;
	switch (Small)
	{
	case 300:
	case 2.5:
	}
	return Done / Total * 100;
}

function float Quiet(int Done)
{
	{
		local int Idle = 1;
	}
	return 4 / 2 + float(Done / 2) + float(Done) / 2;
}
