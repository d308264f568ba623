// A header.   
class Comments extends Object;

var int Short;		// One.
var array<string> Longer;//Two,
                         // which goes on.
// On its own.
var bool bLast;   /* Three. */

enum EMood { MOOD_Calm,  // Calm.
  MOOD_Angry<DisplayName = Very  angry>,
      MOOD_Gone<Hidden> };

struct Pair {
        /**
         * A comment moves as a whole.
         *     It keeps its shape.
         */
        var int A;
};
var struct Inner {
var int B; } Outer2;

function Run(/*int A,*/ int B/*, int C*/) { // Why.
// Indented.
B=1;
//		if (B > 0)
//			B = 2;
/*
		B = 3;
*/
  // usc-fmt: off
  B  =  1  +
     2;
  // usc-fmt: on
B=4;
// The end.
}
