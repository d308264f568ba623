// An `out` argument is an address, unless the callee may move the array that it points into.
class References extends Object;

var int Count;
var array<int> Items;

// A singular function is never inlined.
singular function Bump(out int N) { N++; }
singular function Clear(out int N) { Items.Length = 0; }

function ToAVariable() { Bump(Count); }
function ToASteadyElement(int I) { Bump(Items[I]); }
function ToAnElementThatMayMove(int I) { Clear(Items[I]); }
