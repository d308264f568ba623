class Canvas extends Object;

var const int Scale;

function Reset()
{
	Scale = 2;
}
