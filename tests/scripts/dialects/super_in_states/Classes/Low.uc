class Low extends Middle;

function Work() { Log("Low.Work"); }

function int Noted()
{
	Log("argument");
	return 5;
}

state Busy
{
	function Go()
	{
		// The parent of this state is in Top, so Middle is passed over.
		Super.Work();
		Super(Middle).Rest();
		Log(Super.Count(Noted()));
	}
}

state Alone
{
	function Go() { Super.Work(); }
}
