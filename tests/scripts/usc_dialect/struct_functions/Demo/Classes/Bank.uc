class Bank extends Object;

const Fee = 1;

struct Purse
{
	var int Coins;
	var array<int> Gifts;

	static function Purse With(int Coins)
	{
		return Purse{Coins=Coins};
	}

	function Earn(int Amount, optional int Times = 1)
	{
		Coins += Net(Amount) * Times;
		self.Gifts.AddItem(Amount);
	}

	function int Total() const
	{
		local int Sum, Gift;
		foreach Gifts(Gift)
			Sum += Gift;
		return Sum;
	}

	function Purse Doubled()
	{
		Coins *= 2;
		return self;
	}

	function Empty()
	{
		self = With(0);
	}
};

struct Wallet extends Purse
{
	var int Receipts;

	function Earn(int Amount)
	{
		Super.Earn(Amount);
		Receipts++;
	}
};

static function int Net(int Amount)
{
	return Amount - Fee;
}
