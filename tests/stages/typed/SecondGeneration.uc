// dialect: ue2
class SecondGeneration extends Base;

var string Text;

replication
{
    reliable if (Health < 1)
        Health, Fill;
    unreliable if (true)
        Text;
}

// The original's parameter is `out`, and the delegate's is not.
function Fill(int Amount)
{
    OnHit = Drain;
    Text = string(SIDE_Left);
}

function Drain(out int Amount);
