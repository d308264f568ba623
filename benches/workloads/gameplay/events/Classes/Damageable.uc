interface Damageable;

function TakeDamage(int Amount);
function bool IsBroken();
