// usc run --dialect ue1
class Start extends Commandlet;

event int Main(string Parms)
{
	Spawn(class'Demo');
	return 0;
}
