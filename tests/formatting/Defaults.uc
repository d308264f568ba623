class Defaults extends Object;

struct Pair {
var int A,B;
structdefaultproperties
{
A=1
}
};
var array<Pair> Pairs;
var string Text;
var Object Part;

  defaultproperties
  {

Pairs(0)=( A=1,B = 2 )
        Pairs(1)={(
            A=3, // Three.
            B=4
        )}
  Text="a  b"   


Begin Object Class=Defaults Name=Inner
Text="c"
    // Inside.
End Object
Part=Inner }
