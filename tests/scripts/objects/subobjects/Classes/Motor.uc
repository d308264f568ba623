class Motor extends Object;

var int Power;
var instanced Motor Pump;
