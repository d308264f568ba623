class Key extends Object;

var int Teeth;

function Shut();
