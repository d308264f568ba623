class RunawayRecursion extends Commandlet;

function int Depth(int Limit) { return Limit == 0 ? 0 : 1 + Depth(Limit - 1); }

function Forever()
{
	Forever(); // error: runaway recursion: more than 10000 nested calls
}

event int Main(string Params)
{
	`log(Depth(9000)); // expect: 9000
	Forever();
	return 0;
}
