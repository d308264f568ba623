// Rule: a preprocessor condition is true when its text is not empty; the second argument of the log macro is a run-time condition.
class Demo extends Commandlet;

`define FEATURE 1
`define ZERO 0
`define Describe(what,extra) "`what" `if(`extra) @ "and" @ "`extra" `endif

event int Main(string Params)
{
	local int N;

`if(`isdefined(FEATURE))
	`log("feature on");
`else
	this text is never compiled
`endif
`if(`notdefined(MISSING))
	`log("missing is not defined");
	`if(`ZERO)
	`log("0 is non-empty text");
	`endif
`endif
`undefine(FEATURE)
`if(`isdefined(FEATURE))
	`log("never");
`else
	`log("feature off");
`endif
	`log(`Describe(salt));
	`log(`Describe(salt,pepper));
	`log("hidden" @ ++N, N > 0);
	`log("shown" @ N, N == 0);
	`warn("this goes to stderr"); // warning: this goes to stderr
	return 0;
}
