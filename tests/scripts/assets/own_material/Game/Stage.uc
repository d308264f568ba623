class Stage extends Object;

struct Scene { var int Act; };
