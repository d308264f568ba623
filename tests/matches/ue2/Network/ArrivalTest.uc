class ArrivalTest extends MatchTest;

function TestOneCopyStartsBeforeTheNextExists()
{
	local PlayerController Ana;
	local Greeter First, Second;

	StartGame(class'GameInfo');
	Ana = Connect("Ana");
	First = Spawn(class'Greeter');
	Second = Spawn(class'Greeter');
	First.Friend = Second;
	Second.Friend = First;
	Replicate();
	AssertEqual("1 2", ClientValue(Ana, First, 'Met') @ ClientValue(Ana, Second, 'Met'));
	AssertEqual("Post0;FriendFalse0;Receive0;", ClientValue(Ana, First, 'Events'));
	AssertEqual("Post0;Receive0;FriendTrue0;", ClientValue(Ana, Second, 'Events'));
	AssertNotEqual("None", ClientValue(Ana, First, 'Friend'));
}

function TestAClientLoadsTheMapAsItWasBeforeTheGame()
{
	local PlayerController Ana;
	local Beacon Kept, Dropped;

	Kept = Place(class'Shrine', vect(0,0,100), rot(0,300,0));
	Dropped = Place(class'Beacon', vect(0,0,200));
	Kept.Unlisted = 1;
	Dropped.Unlisted = 1;
	StartGame(class'GameInfo');
	Kept.Unlisted = 2;
	Kept.Charge = 3;
	Ana = Connect("Ana");
	AssertTrue(IsOnClient(Ana, Kept) && !IsOnClient(Ana, Dropped));
	Replicate();
	AssertEqual("1 3 0", ClientValue(Ana, Kept, 'Unlisted') @ ClientValue(Ana, Kept, 'Charge') @ ClientValue(Ana, Dropped, 'Unlisted'));
	AssertEqual("ROLE_SimulatedProxy", ClientValue(Ana, Kept, 'Role'));
	AssertEqual("(Pitch=0,Yaw=300,Roll=0)", ClientValue(Ana, Kept, 'Rotation'));
}
