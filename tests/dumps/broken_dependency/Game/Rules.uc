class Rules extends Object;

function int Seats()
{
	return Missing;
}
