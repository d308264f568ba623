class LanternTest extends TestCase;

var Lantern Lamp;

event SetUp()
{
	Lamp = Spawn(class'Lantern');
}

function TestStartsDarkAndFull()
{
	AssertEqual('Dark', Lamp.GetStateName());
	AssertEqual(3, Lamp.Oil, "the oil of DefaultGame.ini");
}

latent function TestBurnsOut()
{
	Lamp.Light();
	Sleep(179);
	AssertTrue(Lamp.IsInState('Burning'));
	Sleep(2);
	AssertEqual('Dark', Lamp.GetStateName());
}
