class Macros extends Actor;

#exec  TEXTURE   NOTHING  Name=A,B   
`define Twice(X)   ( `X+`X )  \
        * 1   // A note.  
`define One 1
`define Step Count++;
`define Name Count

var int Count, Count1;
var native int Thing{class  FThing *};

cpptext
{
      void   Tick( ) ;
}

`if(`isdefined(Wide))
function Run(int A,int B) {
`else
function Run(int A) {
`endif
`log( "a"$A ,  A>0 );
Count`One=-`One+`Twice( A );
`Step
A=`Name==1?`One:2;
  `if(`isdefined(Guarded))
  if(A>0){
  `endif
A=2;
`if(`isdefined(Guarded))
}
`endif
if (A>0)
`Step
else
`if(`One) A=3; `else A=4; `endif
}

defaultproperties
{
      Count = 1+1   // Kept.  
  `if(`One)
  Count1=`One
  `endif
}
