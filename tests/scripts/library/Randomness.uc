// Random values stay in their ranges and cover them.
class Randomness extends Commandlet;

event int Main(string Params)
{
	local int I, Counts[4], Strays;
	local float F;
	local array<float> Weights;
	local Vector Sum, V;
	local Guid Id;
	local string Text;

	Weights[1] = 3;
	for (I = 0; I < 400; I++)
	{
		Counts[Rand(4)]++;
		F = RandRange(2, 3);
		V = VRand();
		Sum += V;
		if (F < 2 || F > 3 || !(VSize(V) ~= 1) || VRandCone(vect(0, 5, 0), 0.3).Y < Cos(0.301))
			Strays++;
		if (Abs(VRandCone2(vect(1, 0, 0), 1, 0.1).Z) > 0.11 || RotRand().Roll != 0 || GetRandomOptionSumFrequency(Weights) != 1)
			Strays++;
	}
	`log(Strays @ Min(Min(Counts[0], Counts[1]), Min(Counts[2], Counts[3])) > 70 @ VSize(Sum) < 60); // expect: 0 True True
	`log(Rand(0) @ Rand(-5) @ IsGuidValid(Id)); // expect: 0 0 False
	Id = CreateGuid();
	Text = GetStringFromGuid(Id);
	`log(Len(Text) @ GetGuidFromString(Text) == Id @ CreateGuid() == Id); // expect: 32 True False
	return 0;
}
