class Elder extends Part;

function Greet();
event EndState() { Say("EndState"); }

auto state First { function Greet() { Say("Elder.First"); } }
state Second extends First {}
