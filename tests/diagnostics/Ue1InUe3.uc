class Ue1InUe3 expands Object;

function F()
{
	Log("hello");
}
