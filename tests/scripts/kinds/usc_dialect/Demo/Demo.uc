class Demo extends Commandlet config(Game);

const Once = 21;
const Twice = Once * 2;

enum ERank { RANK_Low = 1, RANK_High = 10 };

struct Stamp { var int64 Id; var double Time; };
struct Damage { var ERank Rank; var int Amount; };

var Stamp First;
var config Stamp SetStamp;
var config Damage SetHit;
var config map<string, int> SetLengths;
var config map<Damage, string> SetNames;
var config array<array<int>> SetGrid;

static function map<string, int> MeasureAll(array<string> Words)
{
	local map<string, int> Found;
	local string Word;

	foreach Words(Word)
		Found[Word] = Len(Word);
	return Found;
}

event int Main(string Params)
{
	local map<string, int> Some;

	`log(stamp(9007199254740993, 0.1).Id @ stamp(-Once, 0.1).Time @ stamp(-Once, 1).Id); // expect: 9007199254740993 0.1 -21
	`log(First.Id @ First.Time @ (First == SetStamp)); // expect: 9007199254740993 0.1 True
	`log(dmg(RANK_High, Twice).Amount @ dmg(RANK_Low, Twice + 1).Amount); // expect: 42 43
	`log(int(SetHit.Rank) @ SetHit.Amount); // expect: 10 42

	Some = lengths("one", "three");
	Some["one"] = 0;
	`log(Some["three"] @ lengths("one", "three")["one"] @ grid(row(), row(4, 5))[1][1]); // expect: 5 3 5
	`log(SetLengths.Length @ SetLengths["bcd"] @ SetGrid[1][1]); // expect: 2 3 3
	`log(SetNames.Length @ SetNames[dmg(RANK_Low, 1)]); // expect: 1 weak
	return 0;
}

defaultproperties
{
	First=stamp(9007199254740993, 0.1)
}
