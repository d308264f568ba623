class Broken extends Base;

function Mistakes()
{
    Health = Helth + 1;
    Hurt("much");
    break;
    Count();
}
