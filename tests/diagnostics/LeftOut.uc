// usc check --message-format short
class LeftOut extends Object;

`if(`isdefined(WITH_CHEATS))
var int Lives, Coins;
struct Cheat { var int Code; };
function Win() { Absent = 1; }
`endif

`define RETAIL 1
`if(`RETAIL)
`else
var bool bVerbose;
`endif

function Play(LeftOut Other)
{
	local Cheat Entered;

	Coins = 1;
	Other.Win();
	bVerbose = true;
	Absent = 2;
}
