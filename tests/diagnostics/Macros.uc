class Macros extends Object;

`define Limit 5
`define Heal(amount) Helth += `amount

var int Health;

function F()
{
	Health = `Limt;
	`Heal(1);
	`log("`k wins");
	`log("total" @
		Helth);
}
`endif
