class Brush extends Object;

function Color F() { return rgb(1, 2, 3); }
