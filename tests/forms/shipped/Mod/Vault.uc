class Vault extends Object;

struct Purse
{
	var private int Coins;
};

private function Open(int Index)
{
	`log("opened" @ Index);
}
