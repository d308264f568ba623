// A `globalconfig` variable keeps its section, but not its file.
class Race extends Rules config(Track);
