class Alarm extends Part;

function Show(string Text) { Say(Text @ Share(TimerRate) @ Share(TimerCounter) @ bTimerLoop); }
event Timer() { Show("Timer"); }
