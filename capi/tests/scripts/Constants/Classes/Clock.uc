class Clock extends Object;

static function int Millis(float Seconds) { return Seconds * 1000; }
