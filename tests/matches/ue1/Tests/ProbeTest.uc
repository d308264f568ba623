// Its log is compared with the real engine's.
class ProbeTest extends MatchTest;

latent function TestProbe()
{
	StartGame(class'GameInfo');
	Level.TimeDilation = 100000;
	Sleep(1);
	Spawn(class'Demo',,, vect(0,0,2048));
	Sleep(16);
}
