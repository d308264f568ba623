// Constants fold, and one that is left becomes an operand.
class Folding extends Object;

const SECONDS = 60;

function int Whole() { return SECONDS * 60 + (1 << 4); }
function float Converted() { return 3 * 0.5; }
function int ByZero() { return 1 / 0; }
function int Operands(int N) { return (3 * N - 1) / 7 % 5; }
function float Reciprocal(float X) { return X / 4 + X / 3; }
function vector Scaled(vector V) { return 2.0 * V + vect(1, 0, 0); }
