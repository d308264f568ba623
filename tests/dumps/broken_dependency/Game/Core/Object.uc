class Object;

function int Seats()
{
	return Missing;
}
