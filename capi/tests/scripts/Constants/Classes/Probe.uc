class Probe extends Object;

static function string Fixed() { return span(1, 2).Y @ square(3).X @ square(3).Y; }
static function string Variable() { return reversed("stressed"); }
static function string Asked() { return ticket("a") @ ticket("a"); }
