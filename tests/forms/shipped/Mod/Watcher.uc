interface Watcher;

function string Title()
{
	return "unused";
}

function See(Object Seen);
