/** A night crossing. The sheets have the words, and this class has what they call. */
class Ferry extends Actor;

#exec STORY IMPORT FILE=Story\Cast.csv
#exec STORY IMPORT FILE=Story\Quay.csv
#exec STORY IMPORT FILE=Story\Stall.xlsx
#exec STORY IMPORT FILE=Story\Crossing.csv

`include(Natives/Ferry.uci)

/** Rings the bell, and lets each stroke die away. */
latent function Toll(int Strokes)
{
	while (Strokes-- > 0)
	{
		PlaySound("bell");
		Sleep(1.0);
	}
}
