class RunawayLocals extends Commandlet;

function Heavy()
{
	local int Room[2000];

	Room[0] = 1;
	Heavy(); // error: the calls' locals need more than 16 MiB
}

event int Main(string Params)
{
	Heavy();
	return 0;
}
