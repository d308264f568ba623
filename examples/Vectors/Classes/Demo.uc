class Demo extends Object;

exec function TestVec2D()
{
	local Vector2D V;

	V = vec2D(1, 2) + vec2D(3, 4);
	`log(V.X @ V.Y);
}
