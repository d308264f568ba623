class Player extends Object;
