class Demo extends Commandlet;

event int Main(string Params)
{
	local array<string> Sections;
	local Stall S;

	S = new(None, "Fish") class'Stall'; // warning: Market.ini:5: in `Size`, `Huge` does not fit the type `ESize`
	`log(S.Rent); // expect: 7
	S.ClearConfig();
	S = new(None, "Bread") class'Stall';
	`log(S.Rent); // expect: 2
	S.Rent = 5;
	S.SaveConfig();
	S = new(None, "Bread") class'Stall';
	GetPerObjectConfigSections(class'Stall', Sections);
	`log(S.Rent @ class'Stall'.default.Rent @ Sections.Length @ Sections[0]); // expect: 5 2 1 Bread Stall
	return 0;
}
