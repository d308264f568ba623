class Limits extends Object;

`define Again `Again

const N = `Again;
