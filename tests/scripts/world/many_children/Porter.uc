// Those that leave a long list are taken out of it later, which no script and no save may show.
class Porter extends Actor;

var Crate Hold, Other, Middle, Last, Each;
var array<Crate> Cargo;
var int I;

singular function DestroyAll(const out array<Actor> List)
{
	while (List.Length > 3)
		List[0].Destroy();
}

auto state Working
{
Begin:
	Hold = Spawn(class'Crate');
	Other = Spawn(class'Crate');
	for (I = 0; I < 40; I++)
		Cargo.AddItem(Hold.Add(I));
	Cargo[1].SetOwner(Other);
	Cargo[1].SetOwner(Hold);
	Cargo[0].Destroy();
	Sleep(0.1);
	`log(Hold.Children.Length @ Crate(Hold.Children[0]).Number @ Crate(Hold.Children[38]).Number); // expect: 39 2 1
	Cargo[2].Destroy();
	`log(InStr(Hold.GetPropertyText("Children"), Cargo[2].Name $ "'")); // expect: -1
	for (I = 3; I < 37; I++)
		Cargo[I].Destroy();
	`log(Hold.Listed() @ Hold.Owned()); // expect: 4: 37 38 39 1 owns 1 37 38 39

	for (I = 0; I < 40; I++)
		Other.Add(I);
	DestroyAll(Other.Children);
	`log(Other.Listed()); // expect: 3: 37 38 39

	// What is owned through a destroyed actor still counts, also after a load.
	Middle = Hold.Add(50);
	Last = Middle.Add(51);
	`log(Hold.Owned()); // expect: owns 1 37 38 39 50 51
	Middle.Destroy();
	Sleep(0.1);
	`log(Hold.Owned() @ Middle.Owned()); // expect: owns 1 37 38 39 51 owns 51

	// A loop meets what it spawns or adopts further on, and not what it gives away.
	foreach Hold.ChildActors(class'Crate', Each)
	{
		if (Each.Number == 1)
		{
			Last.Add(52);
			Cargo[38].SetOwner(None);
			Other.Children[0].SetOwner(Each);
		}
		`log(Each.Number);
	}
	// expect: 1
	// expect: 37
	// expect: 39
	// expect: 37
	// expect: 51
	// expect: 52
	Cargo[38].SetPropertyText("Owner", string(Other.Name));
	`log(Cargo[38].Owner == Other ? Other.Owned() : "not set"); // expect: owns 38 38 39
}
