class Waves extends Object;

enum EPace { PACE_Slow, PACE_Fast };

struct Wave
{
	var EPace Pace;
	var class<Actor> Kind;
	var array<Vector2D> Points;
};

static function int Millis(float Seconds) { return Seconds * 1000; }

function Wave First() { return wave(PACE_Fast, class'Info', vec2D(1, 2)); }
function int Pause() { return secs(1.5); }
