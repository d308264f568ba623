class Parent extends Actor;

function string Who() { return "parent"; }

state Working
{
	function string Who() { return "parent working"; }
Begin:
	`log("never: the child's Begin hides this");
Shared:
	`log("shared" @ Who());
	goto 'Finish';
Finish:
	`log("never: the child's Finish hides this");
}
