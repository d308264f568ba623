class Worker extends Actor;

struct Pair { var int A, B; };

static function int Sum(Pair P) { return P.A + P.B; }
