class Material extends Object;

var int Shine;
