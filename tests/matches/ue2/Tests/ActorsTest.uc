class ActorsTest extends Duel;

latent function TestAnimationsEndOnEachChannel()
{
	local Crate Box;
	local name Sequence;
	local float Frame, Rate;

	Box = Spawn(class'Crate');
	AssertFalse(Box.PlayAnim('Open'), "it has no mesh");
	Box.LinkMesh(Mesh'Props.Crate');
	Box.PlayAnim('Open', 0.4);
	Box.LoopAnim('Hum',,, 2);
	Sleep(0.25);
	Box.GetAnimParams(2, Sequence, Frame, Rate);
	AssertEqual('Hum', Sequence);
	AssertNear(0.45, Frame, 0.05);
	Sleep(1.1);
	AssertEqual("220", Box.Heard);
	AssertFalse(Box.IsAnimating());
	AssertTrue(Box.IsAnimating(2));
}

function TestATouchEndsWithCollision()
{
	local Crate Box;

	Begin();
	Box = Spawn(class'Crate',,, Ana.Pawn.Location);
	AssertSame(Ana.Pawn, Box.Touching[0]);
	Ana.Pawn.SetCollision(false);
	AssertEqual("u", Box.Heard);
	Ana.Pawn.SetCollision(true);
	Ana.Pawn.Destroy();
	AssertEqual("uu", Box.Heard);
	AssertEqual(0, Box.Touching.Length);
}

latent function TestAWallHidesAndShields()
{
	local Crate Wall;

	Wall = Place(class'Crate', vect(0,0,60));
	Wall.bWorldGeometry = true;
	Wall.bBlockActors = true;
	Begin();
	AssertFalse(Ana.LineOfSightTo(Bo.Pawn));
	Shoot(Ana);
	AssertEqual(100, Bo.Pawn.Health);
	Wall.Destroy();
	AssertTrue(Ana.LineOfSightTo(Bo.Pawn));
}

latent function TestALiftCarriesWhatLandsOnIt()
{
	local Lift Platform;

	Platform = Place(class'Lift', vect(0,0,0));
	Begin();
	Ana.Pawn.SetLocation(vect(0,0,200));
	Sleep(1);
	AssertSame(Platform, Ana.Pawn.Base);
	Platform.GotoState('Rising');
	Sleep(1);
	AssertEqual("reached and finished", Platform.Heard);
	AssertNear(100 + 44 + 44, Ana.Pawn.Location.Z, 2.1);
	Walk(Ana, vect(0,1,0));
	Sleep(1);
	AssertEqual(44.0, Ana.Pawn.Location.Z);
}

latent function TestARigidBodySlidesToAStop()
{
	local Crate Box;

	Begin();
	Box = Spawn(class'Crate',,, vect(0,500,100));
	Box.SetPhysics(PHYS_Karma);
	Sleep(1);
	Box.KAddImpulse(vect(70000,0,0), Box.Location);
	Sleep(2);
	AssertNear(350, Box.Location.X, 10);
	AssertEqual(22.0, Box.Location.Z);
	AssertEqual(vect(0,0,0), Box.Velocity);
}

// With this many the grid is used, and it must find what a look at each actor finds.
function TestTheGridMissesNothing()
{
	local array<Crate> Boxes;
	local Actor Found, Nearest;
	local vector Start, Direction, At, Facing, Offset;
	local float Along, Miss, Least;
	local int Round, Index, Count, Hits;

	for (Index = 0; Index < 150; Index++)
	{
		Boxes[Index] = Spawn(class'Crate');
		Boxes[Index].SetLocation(vect(1,1,0) * VRand() * 1500);
		Boxes[Index].bProjTarget = true;
	}
	for (Round = 0; Round < 40; Round++)
	{
		Start = vect(1,1,0) * VRand() * 1500;
		Direction = Normal(vect(1,1,0) * VRand());
		Count = 0;
		foreach CollidingActors(class'Crate', Found, 300, Start)
			Count++;
		Nearest = None;
		Least = 2000;
		for (Index = 0; Index < Boxes.Length; Index++)
		{
			Offset = Boxes[Index].Location - Start;
			Count -= int(VSize(Offset) <= 322);
			Along = Offset dot Direction;
			Miss = VSize(Offset - Along * Direction);
			if (Miss < 22 && Along > 0 && Along - Sqrt(484 - Miss * Miss) < Least)
			{
				Least = Along - Sqrt(484 - Miss * Miss);
				Nearest = Boxes[Index];
			}
		}
		AssertEqual(0, Count);
		AssertSame(Nearest, Trace(At, Facing, Start + 2000 * Direction, Start, true));
		Hits += int(Nearest != None);
	}
	AssertTrue(Hits > 10);
}

function TestAnIteratorOutlivesItsActors()
{
	local Actor Found;
	local Crate Stand;
	local int Index, Count;

	Stand = Spawn(class'Crate');
	for (Index = 0; Index < 6; Index++)
		Spawn(class'Crate').SetBase(Stand);
	foreach Stand.TouchingActors(class'Crate', Found)
		if (++Count <= 2)
			Found.Destroy();
	foreach Stand.BasedActors(class'Crate', Found)
		if (++Count <= 8)
			Found.Destroy();
	foreach CollidingActors(class'Crate', Found, 10)
		if (++Count > 0)
			Found.Destroy();
	AssertEqual(6 + 4 + 3, Count);
}
