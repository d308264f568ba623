class WorldTest extends MatchTest;

var PlayerController Ana, Bo;

event SetUp()
{
	StartGame(class'GameInfo');
	Ana = Login("Ana");
	Bo = Login("Bo");
}

latent function TestPlayers()
{
	AssertEqual("0x0000000000000002", WorldInfo.Game.LastID);
	AssertTrue(Ana.RemoteRole == ROLE_AutonomousProxy);
	AssertTrue(Ana.Pawn.IsHumanControlled());
	AssertFalse(Ana.Pawn.IsLocallyControlled());
	AssertNone(Ana.MyHUD);
	AssertSame(Ana.Pawn, Ana.ViewTarget);
	Aim(Ana, Ana.Pawn.Location + vect(0,100,0));
	AssertEqual(16384, Ana.PlayerCamera.Rotation.Yaw);
	Shoot(Ana, true);
	AssertEqual(2, Ana.Shots);
	AssertSame(Ana.Pawn, Ana.AcknowledgedPawn);
}

function TestLists()
{
	local Controller Who;
	local Pawn Body;
	local TeamStart Start;
	local int Count;

	foreach WorldInfo.AllNavigationPoints(class'TeamStart', Start)
		Count += Start.TeamNumber;
	AssertEqual(16, Count);
	foreach WorldInfo.AllPawns(class'Pawn', Body, vect(1000,0,0), 100)
		Count += Body == Ana.Pawn ? 1 : 100;
	foreach WorldInfo.AllControllers(class'Controller', Who)
		Count += int(Who.Destroy());
	AssertEqual(19, Count);
	AssertNone(WorldInfo.ControllerList);
}

function TestACylinderBlocksOnlyIfItSaysSo()
{
	local vector Start;

	Start = Bo.Pawn.Location - vect(100,0,0);
	Ana.Pawn.SetLocation(Start);
	Ana.Pawn.Move(vect(200,0,0));
	AssertNear(Start.X + 58, Ana.Pawn.Location.X, 0.01);
	Bo.Pawn.CollisionComponent.SetActorCollision(true, false);
	Ana.Pawn.Move(vect(142,0,0));
	AssertNear(Start.X + 200, Ana.Pawn.Location.X, 0.01);
}

function bool Hits(vector Offset)
{
	local vector At, Facing;

	return Trace(At, Facing, Bo.Pawn.Location + Offset, Bo.Pawn.Location + Offset + vect(0,500,0), true) == Bo.Pawn;
}

function TestTheCylinderIsTheShape()
{
	local CylinderComponent Cylinder;
	local float Radius, Height;

	foreach Bo.Pawn.ComponentList(class'CylinderComponent', Cylinder)
		break;
	AssertSame(Bo.Pawn, Cylinder.Owner);
	AssertFalse(Hits(vect(30,0,0)));
	Cylinder.SetCylinderSize(50, 40);
	AssertTrue(Hits(vect(30,0,0)));
	Ana.Pawn.GetBoundingCylinder(Radius, Height);
	AssertEqual(20.0, Radius);
	Cylinder.SetActorCollision(false, false);
	AssertFalse(Hits(vect(0,0,0)));
	Cylinder.SetHidden(true);
	AssertTrue(Cylinder.HiddenGame);
	Bo.Pawn.DetachComponent(Cylinder);
	AssertEqual(0, Bo.Pawn.Components.Length);
}

latent function TestAFallIsTwiceTheGravity()
{
	AssertEqual(-500.0, Ana.Pawn.GetGravityZ());
	Ana.Pawn.SetLocation(vect(0,0,1000));
	Ana.Pawn.SetPhysics(PHYS_Falling);
	Sleep(0.5);
	AssertNear(-500, Ana.Pawn.Velocity.Z, 20);
	Sleep(1);
	AssertTrue(Ana.Pawn.Physics == PHYS_Walking);
}

function TestTeams()
{
	local Banner Flag;

	AssertEqual(255, Ana.Pawn.GetTeamNum());
	Ana.PlayerReplicationInfo.Team = Spawn(class'TeamInfo');
	Ana.PlayerReplicationInfo.Team.TeamIndex = 1;
	AssertEqual(1, Ana.Pawn.GetTeamNum());
	Flag = Spawn(class'Banner');
	AssertEqual(255, Flag.GetTeamNum());
	Flag.OwningTeam = Ana.PlayerReplicationInfo.Team;
	AssertEqual(1, Flag.GetTeamNum());
}

latent function TestAnUnboundNativeGivesZero()
{
	Sleep(0.1);
	AssertEqual(0, Spawn(class'Banner').CountFolds());
}

function TestATeleporterTakesWhatCanTeleport()
{
	local Teleporter Gate;

	Gate = Spawn(class'Teleporter');
	AssertFalse(Gate.CanTeleport(self) || Gate.CanTeleport(None));
	bCanTeleport = true;
	AssertTrue(Gate.CanTeleport(self));
}
