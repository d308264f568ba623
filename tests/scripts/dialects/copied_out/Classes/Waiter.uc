class Waiter extends Actor;

var array<string> Notes;
var int Index;

function Append(out string Note, string More) { Note $= More; }

/** No engine has a latent function in script, so its `out` is a reference. */
latent function string Slowly(out int Counter)
{
	Notes[0] = "lost";
	Counter++;
	Sleep(0.05);
	Log(Index);
	return "!";
}

auto state Working
{
Begin:
	Notes[0] = "kept";
	// The copy and its place are held while the next argument waits.
	Append(Notes[Index], Slowly(Index)); // expect: 1
	Log(Notes[0] @ Notes.Length); // expect: kept! 1
}
