class Fuse extends Object;

var int Number;
var Clock Clock;

function Burn() { Clock.Order @= Number; }
function Smoke() { Clock.Order @= "smoke" $ Number; }
