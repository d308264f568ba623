class Values extends Object;

var int Health;

struct Purse
{
	var int Coins;

	function Earn() { Coins += Health; }
	function Peek() const { Coins++; }
	static function Make() { Coins = 1; }
	latent function Wait() {}
	function Coins() {}
	function Missing();
};

function Purse Use(const Purse Fixed)
{
	local Purse Mine = Purse{Coins=1, Coins=2, Gold=3};
	local int Pair[2] = [1, 2, 3];
	Mine = Purse{3};
	Fixed.Earn();
	Use(Mine).Earn();
	Mine.Make();
	Purse.Earn();
	`log(Mine.Earn);
	`log([]);
	`log([1, "two"]);
	Health = [1];
	return Values{Health=1};
}

function Text(float Price)
{
	`log("C:\Games");
	`log("\u{D800}");
	`log(f"{Price:wide}");
	`log(f"{Price:x}");
	`log(f"{Name:.2}");
	`log(f"{Price");
	`log(f"Price}");
	`log(f"{}");
	`log(f"{Prize} {Price +}");
	`log(f"{Text(1)}");
}
