class Hat extends Item;

function int Price() { return Super.Price() * 3; }
