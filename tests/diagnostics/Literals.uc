class Literals extends Object;

function F(Vector2D V, Rotator R, float X)
{
	V = vec2D(1);
	V = vec2D("a", 2);
	V = vec2D(1, 2, 3);
	V = vec2D(X, 2);
	R = rot(0, 1.5, 0);
}
