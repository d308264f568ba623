class Gambler extends Actor;

var int Total;
var bool bHasLeft;

native static final function int Roll();

function Play(int Stake)
{
    Total += Stake * Roll();
    Total += Roll();
    Total = 0;
}
