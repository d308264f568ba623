class Object;

native static final function LogInternal(coerce string S, optional name Tag);
native static final operator(40) string @ (coerce string A, coerce string B);
native static final function int Rand(int Max);
native final function GotoState(optional name NewState, optional name Label);
