class Declarations extends Object;

const A = A;
const SUM = 1 + 2;

struct Node { var Node Next; };

var int Health;
var float HEALTH;
var bool Flags[2];
var array< array<int> > Grid;

native function Native() { }
static final operator(20) int plus(int Only);
