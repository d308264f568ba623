interface Openable;

function Open();
