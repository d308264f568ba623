// dialect: ue1
class FirstGeneration expands Actor intrinsic;

var() localized string[64] Title;

intrinsic(112) static final operator(40) string[255] $ (coerce string[255] A, coerce string[255] B);

state() Open expands Closed {}
