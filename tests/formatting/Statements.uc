

class Statements extends Actor
        config( Game )
  hidecategories(Movement,Collision) ;
var   int	Count , Table [ 4 ];
var array< class<Actor> > Kinds;
var float Dot, Map;



function int Spacing( int A,optional int B=-1 ,optional out array<int> List ) {

  local vector V;local Actor Other;
  A=B*-2+( A- -B )/ ~A;
  A = - 1+A ++ - -- B;
  if(! bHidden&&Map<3&&Dot -1>0) A+=1;
  V=vect(1,-2,+3)cross(V);
  Map=V dot -V;
  Other=Spawn( class 'Actor',,'Tag' );
  Kinds[ 0 ]=class<Info> ( Other . Class );
  Other.Tag=A>0?'Up':'Down';
  return(A);

}

function Flow(int A) {
local Actor Found;
if (A == 1) {
A++; } else if (A == 2) { A--; }
else
if (A == 3)
if (bHidden)
A = 0;
else
A = 1;
else {
// Nothing.
}
for(A=0;A<4;A++) while(bHidden)
break;
do { A--;
} until(A<0);
if (A > 0 &&
(bHidden ||
A < 9))
return;
foreach AllActors(class'Actor', Found) Spacing(A,
2);
switch(A) {
// The first.
case 0 : case 1: A = 2; break;
case 2:
A++;
    // Falls through.
// All others.
default:
A = 3 +
4;
}
}

simulated
function Short() {return;}
function Empty() {  }

auto state() Waiting {
ignores Flow,Short;
function Empty ( ) {
}
    Begin :
Sleep( 1 );
goto 'Begin';
}
