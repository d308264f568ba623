/** A mod: whoever deals damage gains half of it. */
class Leech extends Mutator;

function int ModifyDamage(int Damage, Pawn Victim, Pawn Attacker)
{
	if (Attacker != None && Attacker != Victim)
		Attacker.Health += Damage / 2;
	return Damage;
}
