interface Joiner;

function string Join(string A, int B);
