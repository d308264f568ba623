class Object abstract;

struct Vector { var float X, Y, Z; };
struct Plane extends Vector { var float W; };

native static final function LogInternal(coerce string S, optional name Tag);
native static final operator(40) string @(coerce string A, coerce string B);
