`define Twice(X) (`X + `X) // Not in the body.
`define Long A /* inside */ B \
    C // also inside \
    D
`define Say(Text) said
`Twice(F(1, ")")) `Twice (2)
Get`{Long}Now
"He `Say("it's") so, in `ClassName, with a \` too"
`if(`isdefined(Twice))
    Yes
`else
    No
`endif
(Next)
// `Twice(in a comment
