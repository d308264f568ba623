// usc run
class Macros extends Commandlet;

`define Prefix My
`define Plain "plain"
`define Declare(name) \
	var int `{Prefix}`name; \

`define Defaults(a, b) MyOne=`a\n MyTwo=`b

`Declare(One)
`Declare(Two)

event int Main(string Params)
{
	`log(MyOne @ MyTwo @ `Plain("dropped"));
	`log("a, (b" // A comment, with a ) in it.
		@ `counter(Id) @ `counter(Id) @ `__LINE__);
`if(`notdefined(ABSENT))
	if (MyOne == 1)
`else
	if (MyOne == 2)
`{endif}
		`log(`ShowVar(MyTwo, Second) @ `ShowObj(Class));
	return 0;
}

defaultproperties
{
	`Defaults(1, 2)
}
