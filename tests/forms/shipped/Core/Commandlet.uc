class Commandlet extends Object;

event int Main(string Params);
