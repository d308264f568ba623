class Probe extends Object;

static function string Fixed() { return span(1, 2).Y @ square(3).X @ square(3).Y; }
static function string Variable() { return reversed("stressed"); }
static function string Asked() { return ticket("a") @ ticket("a"); }

enum EPace { PACE_Slow, PACE_Fast };
struct Route { var EPace Pace; var array<Vector2D> Points; };
var int Size;

static function string Composed() { return route(PACE_Fast, span(1, 2), span(3, 4)).Points[1].X @ secs(2); }
static function string Listed() { local array<float> All; All = heights(PACE_Fast, span(1, 2), span(3, 4)); return All[0] @ All[1]; }
static function string Made() { return string(sized(7).Size); }
