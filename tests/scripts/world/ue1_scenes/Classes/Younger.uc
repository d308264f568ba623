class Younger extends Elder;

state First { function Greet() { Say("Younger.First"); } }
