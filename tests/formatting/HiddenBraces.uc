class HiddenBraces extends Object;

`define Open if (A > 0) {
`define Defaults defaultproperties {

var string Text;

function Run(int A) {
      `Open
          A=1;
      }
}

`Defaults
   Text=a-b,c
}
