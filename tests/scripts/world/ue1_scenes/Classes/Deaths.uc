class Deaths extends Scene;

function Step()
{
	local Part Parent, Child, Grandchild;

	if (T == 1)
	{
		Parent = Make(class'Mortal', 'Parent');
		Child = Make(class'Mortal', 'Child', Parent);
		Grandchild = Make(class'Mortal', 'Grandchild', Child);
		Child.SetOwner(Parent);
		Child.Mode = 1;
		Child.Destroy();
		Log((Child.Owner == Parent) @ (Grandchild.Owner == None));
		Child.GotoState('Other');
		Log(Child.GetStateName());
		Parent.LifeSpan = 2.5 * Dt;
		Grandchild.LifeSpan = -Dt;
	}
	bOver = T == 4;
}
