class House extends Object;
