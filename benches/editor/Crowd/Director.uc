class Director extends Actor;

var int Round;

function Finish()
{
	`log("A minute has passed");
}

auto state Waiting
{
Begin:
	Round = 1;
	Sleep(60);
	Finish();
}
