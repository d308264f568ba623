class Shop extends Object;

enum ERank { RANK_Iron = 1, RANK_Gold = 3 };

struct Purse
{
	var int Coins;
	var array<int> Gifts;

	function Earn(int Amount)
	{
		Coins |= Amount;
	}
};

function string Open()
{
	local Purse Mine = Purse{Coins=3, Gifts=[1, 2]};
	Mine.Earn(RANK_Gold);
	return f"Coins: {Mine.Coins:04}";
}
