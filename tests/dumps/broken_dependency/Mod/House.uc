class House extends Rules;
