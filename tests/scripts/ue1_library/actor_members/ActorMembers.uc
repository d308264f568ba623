// The expected output is that of Unreal Tournament 469d.
class ActorMembers extends Info;

function Show(Color C)
{
	Log(C.R @ C.G @ C.B @ C.A);
}

event PostBeginPlay()
{
	local Color A, B;

	Log(Role @ RemoteRole @ Event @ Group @ Target @ Mass @ CollisionHeight); // expect: 4 1 None None None 100.000000 22.000000
	Log(NetUpdateFrequency @ (Level.NetMode != NM_Client) @ Level.bBegunPlay @ Level.Tag); // expect: 4.000000 True True LevelInfo
	Log(GetHumanName() @ GetItemName("a.b.c") @ GetItemName("abc")); // expect: ActorMembers c abc

	A.R = 201; A.G = 5; A.B = 7; A.A = 200;
	B.R = 100; B.G = 20; B.B = 1; B.A = 100;
	Show(A + B); // expect: 255 25 8 200
	Show(B - A); // expect: 0 15 0 100
	Show(A * 0.5); // expect: 100 2 4 200
	Show(3 * A); // expect: 255 15 21 200
}
