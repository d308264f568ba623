// usc run --dialect ue2
class SuffixInSecond extends Commandlet;

event int Main(string Parms)
{
	Log(1f); // expect: 1
	Log(1.f); // expect: 1.00
	return 0;
}
