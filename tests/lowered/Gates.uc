// with gates, probes
// A function, its loops and labels, and what follows a latent call start with a gate. Probes stand in loops and at returns.
class Gates extends Actor;

function int Nested(int N)
{
	local int I, J, Total;

	for (I = 0; I < N; I++)
		for (J = 0; J < 8; J++)
			Total += J;
	return Total;
}

auto state Waiting
{
Begin:
	while (true)
		Sleep(1);
}
