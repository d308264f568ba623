class Base extends Object;

function Press(out int Key);
