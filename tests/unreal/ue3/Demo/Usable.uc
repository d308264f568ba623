interface Usable;

function Use();
