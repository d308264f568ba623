class Timers extends Scene;

var Alarm A;

function Step()
{
	if (T == 1) { A = Alarm(Make(class'Alarm', 'Alarm')); A.SetTimer(2.3 * Dt, false); }
	if (T == 4) A.SetTimer(0.3 * Dt, true);
	if (T == 7) { A.SetTimer(1.5 * Dt, false); A.Disable('Timer'); }
	if (T == 10) { A.Enable('Timer'); A.TimerRate = 1.7 * Dt; }
	if (T == 13) A.SetTimer(5 * Dt, true);
	if (T == 15) A.TimerRate = 0;
	if (T == 17) A.TimerRate += 2.5 * Dt;
	if (T == 18) A.bTimerLoop = false;
	if (T == 20) A.SetTimer(3 * Dt, false);
	A.Show("has");
	bOver = T == 23;
}
