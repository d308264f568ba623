class Middle extends Top;

function Work() { Log("Middle.Work"); }
function Rest() { Log("Middle.Rest"); }
