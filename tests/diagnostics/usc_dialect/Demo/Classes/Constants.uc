class Constants extends Object;

const Circle = Round + 1;
const Round = Circle * 2;
const Never = 1 / (2 - 2);
const Mixed = "a" - 1;
const Called = Rand(3) + 1;
const Moving = Health * 2;

enum EFaults { F_Large = 256, F_One = 1, F_Again = 1, F_Text = "x", F_Early = F_Late, F_Late = 9, None };

var int Health = 5;
