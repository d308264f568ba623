class Demo extends Commandlet;

const Note = "noted";

function int RGB(int R, int G, int B)
{
	`log("called");
	return R + G + B;
}

event int Main(string Params)
{
	local Object Nothing;

	// A script's own function hides a keyword, and only where it is in scope.
	rgb(1, 2, 3); // expect: called
	`log(rgb(1, +2, 30) @ class'Palette'.static.Green());
	// expect: called
	// expect: 33 2

	// A keyword can be the name of a type too.
	`log(info("text") @ info(Note) @ Info(Nothing)); // expect: text noted None
	return 0;
}
