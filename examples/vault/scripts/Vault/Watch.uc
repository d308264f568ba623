/** Posts the guards. */
class Watch extends Info;

function Post(Vector From, Vector To)
{
	local Guard Posted;

	Posted = Spawn(class'Guard',,, From);
	Posted.Posts[0] = To;
	Posted.Posts[1] = From;
}

event PostBeginPlay()
{
	Post(vect(120, 70, 0), vect(680, 70, 0));
	Post(vect(280, 300, 0), vect(280, 420, 0));
	Post(vect(720, 120, 0), vect(720, 420, 0));
}
