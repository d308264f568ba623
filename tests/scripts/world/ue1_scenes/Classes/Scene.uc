// Times are given in ticks, because those of the two engines differ in length.
class Scene extends Info;

var int T;
var float Dt;
var bool bOver;

function Step();

function Part Make(class<Part> Kind, name Called, optional Actor MadeFor)
{
	return Spawn(Kind, MadeFor, Called);
}

event Tick(float DeltaTime)
{
	Dt = DeltaTime;
	T++;
	if (!bOver)
		Step();
}
