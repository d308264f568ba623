// An actor that says what happens to it, and in which tick of the scene.
class Part extends Actor;

var int Mode;
var bool bQuiet;

function Scene Now()
{
	local Scene S;

	foreach AllActors(class'Scene', S)
		return S;
}

function Say(coerce string Text)
{
	if (!bQuiet)
		Log(Now().T @ Tag @ Text);
}

// In hundredths of a tick.
function int Share(float Seconds)
{
	return int(Seconds / Now().Dt * 100 + 1000.5) - 1000;
}
