// expected.txt is what Unreal Tournament 469d logged, with this actor 2048 above the floor and ticks of 0.4 s.
class Demo extends Info;

var int Ticks;
var Part X, Y, Z;

static function string NameOf(Actor Other)
{
	if (Other == None)
		return "none";
	if (LevelInfo(Other) != None)
		return "level";
	return Caps(Other.Tag);
}

static function string Rounded(vector V)
{
	V += vect(10000.5,10000.5,10000.5);
	return (int(V.X) - 10000) $ "," $ (int(V.Y) - 10000) $ "," $ (int(V.Z) - 10000);
}

function string Where(Actor Other)
{
	return Rounded(Other.Location - Location);
}

function Part Make(name NewTag, vector Offset, optional bool bBlocks)
{
	class'Part'.default.bBlockActors = bBlocks;
	return Spawn(class'Part',, NewTag, Location + Offset);
}

function Touches()
{
	local Actor Other;

	X = Make('A', vect(0,0,0));
	Log("-- a spawn touches nothing");
	Y = Make('B', vect(10,0,0));
	Y.Move(vect(1,0,0));
	Log("-- a teleport starts touches, and ends none");
	Y.SetLocation(Location + vect(0,10,0));
	Y.SetLocation(Location + vect(500,0,0));
	Log("-- a move ends them");
	Y.Move(vect(1,0,0));
	Y.SetLocation(Location + vect(10,0,0));
	Log("-- neither size nor collision matters until then");
	Y.SetCollision(false);
	Y.SetCollision(true);
	Y.SetCollisionSize(1, 1);
	Y.SetCollisionSize(20, 20);
	Log("-- the end of an actor");
	Make('Rider', vect(0,500,0)).SetBase(Y);
	Y.SetBase(Make('Stand', vect(0,-500,0)));
	Y.SetOwner(X);
	Y.Destroy();
	Log("-- through several");
	Make('Second', vect(-600,0,0));
	Make('First', vect(-500,0,0));
	Y = Make('Go', vect(-300,0,0));
	Y.Move(vect(-310,0,0));
	foreach Y.TouchingActors(class'Actor', Other)
		Log("touching" @ NameOf(Other));
}

function Blockers()
{
	local int Flags;

	Log("-- a spawn in a blocker");
	X = Make('Post', vect(1000,0,0), true);
	Y = Make('Ram', vect(1010,0,0), true);
	class'Part'.default.bRefuses = true;
	Log(Make('Shy', vect(980,0,0), true) == None);
	class'Part'.default.bRefuses = false;
	Log("-- out of it, and teleports into it");
	Log(Y.Move(vect(200,0,0)) @ Where(Y));
	Log(Y.SetLocation(Location + vect(1010,0,0)));
	Y.SetLocation(Location + vect(1200,0,0));
	Y.bRefuses = true;
	Log(Y.SetLocation(Location + vect(1010,0,0)) @ Where(Y));
	Y.bRefuses = false;
	Log("-- against it");
	Log(Y.Move(vect(-400,0,0)) @ Where(Y));
	Log(Y.Move(vect(-400,0,0)) @ Where(Y));
	Log("-- both must block");
	for (Flags = 0; Flags < 4; Flags++)
	{
		X.SetCollision(true, (Flags & 1) != 0, true);
		Y.SetCollision(true, (Flags & 2) != 0, true);
		Y.SetLocation(Location + vect(900,0,0));
		Y.Move(vect(200,0,0));
		Log(Flags @ Where(Y));
	}
	Y.SetLocation(Location + vect(0,900,0));
}

function Shoot(string What, Actor From, vector Start, vector End, optional vector Extent)
{
	local Actor Hit;
	local vector At, Facing;

	Hit = From.Trace(At, Facing, Location + End, Location + Start, true, Extent);
	if (Hit != None)
		What = What @ Rounded((At - Location) / 10) @ Rounded(Facing);
	Log(What @ NameOf(Hit));
}

function Traces()
{
	local int Flags;
	local Actor Other;
	local vector At, Facing;

	Log("-- traces");
	for (Flags = 0; Flags < 8; Flags++)
	{
		X.bProjTarget = (Flags & 1) != 0;
		X.SetCollision(true, (Flags & 2) != 0, (Flags & 4) != 0);
		Shoot(string(Flags), Self, vect(1300,0,0), vect(900,0,0));
	}
	Shoot("a box", Self, vect(1300,0,0), vect(900,0,0), vect(10,10,10));
	Shoot("outwards", Self, vect(1010,0,0), vect(1300,0,0));
	Shoot("inwards", Self, vect(1010,0,0), vect(700,0,0));
	Shoot("from above", Self, vect(1000,0,300), vect(1000,0,0));
	Shoot("itself", X, vect(1300,0,0), vect(900,0,0));
	Shoot("the floor", Self, vect(0,0,-1000), vect(0,0,-3000));
	Y.SetOwner(X);
	Shoot("its owner", Y, vect(1300,0,0), vect(900,0,0));
	Y.SetOwner(None);
	Log(FastTrace(Location + vect(900,0,0), Location + vect(1300,0,0)) @ FastTrace(Location + vect(0,0,-3000)));
	foreach TraceActors(class'Actor', Other, At, Facing, Location + vect(-595,0,0), Location + vect(-300,0,0))
		if (Other.Tag != 'Go')
			Log("along" @ NameOf(Other));
	foreach VisibleCollidingActors(class'Actor', Other, 90, Location + vect(-500,0,0))
		Log("near" @ NameOf(Other));
}

function Bases()
{
	Log("-- bases");
	X = Make('Plate', vect(-1000,-1000,0));
	Y = Make('Cup', vect(-900,-1000,0));
	Y.SetBase(X);
	X.SetBase(Y);
	X.SetRotation(rot(0,16384,0));
	Log(X.StandingCount @ Where(Y) @ Y.Rotation.Yaw);
	X.SetLocation(Location + vect(-1000,-1200,0));
	Y.SetBase(X);
	Y.SetPhysics(PHYS_Falling);
	Y.Velocity = vect(1,2,3);
	Y.SetPhysics(PHYS_None);
	Log(Where(Y) @ Rounded(Y.Velocity));
}

function Part Launch(name NewTag, vector Offset, EPhysics Mode, vector Speed)
{
	X = Make(NewTag, Offset, true);
	X.bCollideWorld = true;
	X.SetPhysics(Mode);
	X.Velocity = Speed;
	return X;
}

event Tick(float Seconds)
{
	Ticks++;
	if (Ticks > 1 && Ticks < 18)
		Log("tick" @ Ticks);
	switch (Ticks)
	{
		case 1:
			Touches();
			Blockers();
			Traces();
			Bases();
			Launch('Drop', vect(0,0,-1500), PHYS_Falling, vect(50,0,0));
			break;
		case 2:
			Log(Where(X) @ Rounded(X.Velocity));
			break;
		case 4:
			Launch('Ball', vect(0,300,-1800), PHYS_Falling, vect(0,0,0)).bBounce = true;
			break;
		case 6:
			Launch('Shot', vect(0,600,-1800), PHYS_Projectile, vect(100,0,-400)).Acceleration = vect(100,0,0);
			break;
		case 7:
			Log(Where(X) @ Rounded(X.Velocity));
			break;
		case 8:
			Launch('Bolt', vect(900,0,0), PHYS_Projectile, vect(200,0,0));
			break;
		case 9:
			Launch('Lid', vect(1000,0,100), PHYS_Falling, vect(0,0,0));
			break;
		case 10:
			Y = Make('Wheel', vect(0,1500,0));
			Y.SetPhysics(PHYS_Rotating);
			Y.bRotateToDesired = true;
			Y.RotationRate = rot(0,10000,0);
			Y.DesiredRotation = rot(0,-7000,0);
			Y.PendingTouch = X;
			Z = Make('Tail', vect(0,-1500,0));
			Z.SetCollision(false);
			Z.SetOwner(Y);
			Z.SetPhysics(PHYS_Trailer);
			break;
		case 11:
		case 12:
			Log(Y.Rotation.Yaw @ Where(Z));
			break;
		case 13:
			Spawn(class'Walker',, 'Walker', Location + vect(-1000,0,-1900)).GotoState('Dropping');
			break;
		case 20:
			Make('Dancer', vect(500,500,0)).GotoState('Dancing');
			break;
	}
}
