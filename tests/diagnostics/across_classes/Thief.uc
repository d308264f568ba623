class Thief extends Object;

delegate OnAlarm();

function Rob(Safe Target, Openable Door)
{
	OnAlarm = Target.Unlock;
	Door = Target;
}
