class Item extends Object;

function float Price() { return 10; }
