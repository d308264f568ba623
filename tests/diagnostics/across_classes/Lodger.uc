class Lodger extends Object within Nope;

function int Rent() { return Outer.Price + Deposit; }
