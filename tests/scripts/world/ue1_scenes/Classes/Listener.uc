class Listener extends Part;

function Bump(Actor Other) { Say("Listener.Bump"); }
