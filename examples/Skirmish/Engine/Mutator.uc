/** Changes the rules of a game. */
class Mutator extends Info;

function int ModifyDamage(int Damage, Pawn Victim, Pawn Attacker)
{
	return Damage;
}
