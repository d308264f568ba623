interface Priced;

function int Price();
