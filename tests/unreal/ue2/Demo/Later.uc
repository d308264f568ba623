class Later extends Base;

var protected int Level;

delegate OnDone(int Result);

function Finish(int Result)
{
	OnDone(Level);
	OnDone = Finish;
	OnDone = None;
}

defaultproperties
{
	Begin Object Class=Base Name=Helper
		Count=9
	End Object
	Friend=Helper
	Queue(1)=5
	OnDone=Finish
}
