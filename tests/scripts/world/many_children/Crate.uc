class Crate extends Actor;

var int Number;

function string Listed()
{
	local Actor Child;
	local string Text;

	foreach Children(Child)
		Text @= Crate(Child).Number;
	return Children.Length $ ":" $ Text;
}

function string Owned()
{
	local Crate Child;
	local string Text;

	foreach ChildActors(class'Crate', Child)
		Text @= Child.Number;
	return "owns" $ Text;
}

function Crate Add(int NewNumber)
{
	local Crate Made;

	Made = Spawn(class'Crate', self);
	Made.Number = NewNumber;
	return Made;
}
