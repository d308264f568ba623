// What each Role lets an actor do. The expected output is what Unreal Tournament 469d printed, as a dedicated server.
class Demo extends Info;

var ENetRole Roles[5];
var name States[5];
var Proxy Timed[5], InState[25];
var int Evaluated;

function int Count()
{
	return ++Evaluated;
}

function Proxy Make(int Index)
{
	local Proxy P;

	P = Spawn(class'Proxy');
	P.Role = Roles[Index];
	return P;
}

function Calls(int Index)
{
	local Proxy P;
	local int Number, Sum, I;

	P = Make(Index);
	P.Plain();
	P.Single();
	P.PlainFirst();
	P.SimulatedFirst();
	Number = 1;
	P.Set(Number);
	for (I = 0; I < 1000; I++)
		Sum += P.Nested();
	Log(Index $ ":" $ P.Ran);
	Log("  results" @ P.Seven(Count()) @ P.Static8() @ "[" $ P.Word() $ "]" @ Number @ Sum @ "arguments" @ Evaluated);
	Log("  destroyed" @ P.Destroy() @ P.bDeleteMe);
}

function Report()
{
	local int I, J;
	local string Line;

	for (I = 0; I < 5; I++)
	{
		Line = I $ ":";
		for (J = 0; J < 5; J++)
		{
			Line = Line @ States[J] $ InState[5 * I + J].Ran $ ";";
			InState[5 * I + J].Ran = "";
		}
		Log(Line);
	}
}

function SetUp()
{
	local int I, J;
	local Proxy P;

	for (I = 0; I < 5; I++)
	{
		Calls(I);
		Timed[I] = Make(I);
		Timed[I].SetTimer(0.5, false);
		Timed[I].LifeSpan = 1.5;
		for (J = 0; J < 5; J++)
		{
			P = Make(I);
			P.GotoState(States[J]);
			P.Disable('Tick');
			InState[5 * I + J] = P;
		}
	}
	P = Make(4);
	P.Resign();
	Log("resigned:" $ P.Ran);
}

function Promote()
{
	local int I;
	local Proxy P;

	for (I = 0; I < 5; I++)
		Log(I $ ": turns" $ Timed[I].Ran @ Timed[I].bDeleteMe);
	foreach AllActors(class'Proxy', P)
		P.Role = ROLE_Authority;
}

auto state Playing
{
Begin:
	SetUp();
	Sleep(3);
	Report();
	Promote();
	Sleep(2);
	Report();
}

defaultproperties
{
	Roles(1)=ROLE_DumbProxy
	Roles(2)=ROLE_SimulatedProxy
	Roles(3)=ROLE_AutonomousProxy
	Roles(4)=ROLE_Authority
	States(0)=Code
	States(1)=SimulatedCode
	States(2)=Lost
	States(3)=Gained
	States(4)=Child
}
