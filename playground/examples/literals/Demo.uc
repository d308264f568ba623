class Demo extends Commandlet;

struct Path
{
	var bool bLoops;
	var array<Vector2D> Points;
};

event int Main(string Params)
{
	local Vector2D Sum = vec2D(1, 2) + vec2D(3, 4);
	local Color Ember = rgba(255, 128, 0, 255);

	`log(Sum);
	`log(Ember);

	// This one needs the rest of usc.toml.
	// `log(route(true, vec2D(0, 0), vec2D(3, 4)));
	return 0;
}
