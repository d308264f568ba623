// usc run --dialect usc
class Constants extends Commandlet;

const Later = Twice + 1;
const Once = 3;
const Twice = Once * 2;
const Mask = (1 << 4) - 1 | 1 << 8;
const Half = 1 / 2.0;
const Whole = 7 / 2;
const Wraps = MaxInt + 1;
const Wide = MaxInt + 1L;
const Shifted = -8 >>> 28;
const Title = "Level" @ Twice $ '!';
const bLarge = Twice > 5 && !false;
const Chosen = bLarge ? 1 : 2.5;
const Cut = int(2.9) + byte(257);
const Power = 2 ** 10;
const Third = 1.0d / 3;
const Ones = 0xFFFFFFFF;
const SameOnes = Ones;
const Low = -7L & SameOnes;
const Widened = int64(0x80000000) @ (bLarge ? Ones : 0L) @ (bLarge ? Ones : 0) + 0L @ Ones @ 1L;
const Slots = ERank.EnumCount + RANK_Iron;

enum ERank { RANK_Iron = 1, RANK_Silver, RANK_Gold = Twice + 4, RANK_Wood = 0 };
enum ESide { SIDE_Left = 1 << 0, SIDE_Right = 1 << 1, SIDE_Both = SIDE_Left | SIDE_Right, SIDE_All = 255 };

var int Table[Twice * 2];
var string Names[ERank];
var ERank Rank;

event int Main(string Params)
{
	`log(Later @ Mask @ Half @ Whole @ Wraps @ Wide @ Shifted); // expect: 7 271 0.5000 3 -2147483648 2147483648 15
	`log(Title @ bLarge @ Chosen @ Cut @ Power @ Third); // expect: Level 6! True 1.0000 3 1024.0000 0.3333333333333333
	`log(Low @ (-7L & SameOnes) @ Widened); // expect: 4294967289 4294967289 2147483648 4294967295 -1 -1 1
	`log(ArrayCount(Table) @ ArrayCount(Names) @ Slots); // expect: 12 11 12

	`log(int(RANK_Silver) @ int(RANK_Gold) @ int(RANK_MAX) @ int(SIDE_Both) @ int(SIDE_All)); // expect: 2 10 11 3 255
	`log(Rank @ Names[RANK_Gold] @ ERank(0)); // expect: RANK_Gold gold RANK_Wood
	`log(ERank(5) @ GetEnum(enum'ERank', 5) @ GetEnum(enum'ERank', 2)); // expect: 5 None RANK_Silver
	`log(SetPropertyText("Rank", "RANK_Silver") @ int(Rank)); // expect: True 2
	`log(SetPropertyText("Rank", "None") @ int(Rank)); // expect: False 2
	return 0;
}

defaultproperties
{
	Rank=RANK_Gold
	Names(RANK_Gold)="gold"
}
