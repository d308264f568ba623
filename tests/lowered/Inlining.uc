// A small function that ends in natives takes the place of its call.
class Inlining extends Object;

var int Health;

function int Twice(int N) { return N + N; }
function Heal(out int Value, optional int By = 1) { Value += By; }
function int Depth(int N) { return N == 0 ? 0 : Depth(N - 1); }

function int WithAConstant() { return Twice(21); }
function WithAPlace() { Heal(Health); }
function int OnAnother(Inlining Other, int N) { return Other.Twice(N); }
function int NotRecursion() { return Depth(3); }
