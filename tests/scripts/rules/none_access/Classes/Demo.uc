// Rule: going through None warns and continues: reads give zero, writes are dropped, calls and their arguments are skipped.
class Demo extends Commandlet;

var int Calls;

function int Counted() { return ++Calls; }

event int Main(string Params)
{
	local Node N;
	local class<Node> K;

	`log(N.Value @ N.Weight @ N.bOpen @ "[" $ N.Label $ "]" @ N.Next); // warning: Accessed None 'N' (5 times)
	N.Value = 5; // warning: Accessed None 'N'
	`log(N.Plus(Counted())); // warning: Accessed None 'N'
	`log(Calls);
	`log(K.default.Value); // warning: Accessed None 'K'
	N = new class'Node';
	`log(N.Value @ N.Next.Value @ N.Next.Next.Value + 1); // warning: Accessed None 'Next' (3 times)
	`log(N.Plus(Counted()));
	`log(Calls);
	return 0;
}
