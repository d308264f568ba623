class Wide extends Object;

function double Scaled(int64 Id)
{
	return (Id + 1 & 0x100000000) * 0.1d;
}
