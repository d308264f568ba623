// usc run --dialect ue1
class Demo expands Commandlet;

event int Main(string Params)
{
	Log(Atan(1));
	Spawn(class'Lamp',, 'Hall');
	return 0;
}
