interface Openable;

function bool Open(Actor By, optional float Speed);
