interface Repairable;

function Repair(int Amount);
