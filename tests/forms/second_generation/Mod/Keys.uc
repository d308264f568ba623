class Keys extends Base;

function Press(int Key)
{
	Key = 0;
}
