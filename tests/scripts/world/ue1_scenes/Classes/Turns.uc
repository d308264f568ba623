class Turns extends Scene;

function Ticker Add(name Called, optional name Makes)
{
	local Ticker Made;

	Made = Ticker(Make(class'Ticker', Called));
	Made.Makes = Makes;
	return Made;
}

// Owners that come later than what they own, one of which has nothing to do.
function Step()
{
	local Part P[7];

	P[0] = Add('P0');
	P[1] = Add('P1', 'OfP1');
	P[2] = Add('P2');
	P[3] = Make(class'Part', 'Idle');
	P[4] = Add('P4');
	P[5] = Add('P5', 'OfP5');
	P[6] = Add('P6', 'OfP6');
	P[0].SetOwner(P[6]);
	P[1].SetOwner(P[6]);
	P[2].SetOwner(P[0]);
	P[3].SetOwner(P[1]);
	P[4].SetOwner(P[3]);
	P[5].SetOwner(P[6]);
	bOver = true;
}
