/** Posts the guards, and keeps their score. */
class Watch extends Info;

var map<Guard, int> Catches;

function Post(array<Vector> Posts)
{
	local Guard Posted = Spawn(class'Guard', self,, Posts[0]);
	Posted.Round = Route{Posts=Posts};
}

function Credit(Guard Catcher)
{
	Catches[Catcher]++;
	`log(f"{Catcher} has caught the thief. Catches so far: {Catches[Catcher]}");
}

event PostBeginPlay()
{
	Post([vect(120, 70, 0), vect(680, 70, 0)]);
	Post([vect(280, 300, 0), vect(280, 420, 0)]);
	Post([vect(720, 120, 0), vect(720, 420, 0)]);
}
