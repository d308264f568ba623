// usc check --dialect ue1
class LaterLibrary extends Actor;

var Quat Facing;

// This one takes the place of the library's.
function int Round(float F)
{
	return F + 0.5;
}

function Use()
{
	local array<string> Parts;
	local Actor Found;

	Log(Split("a,b", ",", Parts) @ Round(1.5) @ 1 ClockwiseFrom 2);
	foreach DynamicActors(class'Actor', Found)
		Log(Found);
}
