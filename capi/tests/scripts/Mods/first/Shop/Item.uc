class Item extends Object;

native function int Tax(int Amount);

function int Price() { return 10; }
function string Label() { return "costs" @ Price() + Tax(Price()); }
