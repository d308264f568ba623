class Births extends Scene;

function Step()
{
	Log(Make(class'Newborn', 'Given'));
	Log(Spawn(class'Newborn').Tag);
	Log(Spawn(class'Fixture') == None); // warning: Fixture has bStatic or bNoDelete
	bOver = true;
}
