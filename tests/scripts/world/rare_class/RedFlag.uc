class RedFlag extends Flag;
