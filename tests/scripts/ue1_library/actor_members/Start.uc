// usc run --dialect ue1
class Start extends Commandlet;

event int Main(string Params)
{
	Spawn(class'ActorMembers');
	return 0;
}
