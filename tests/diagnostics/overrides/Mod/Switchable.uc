interface Switchable;

function TurnOn(optional float Level);
