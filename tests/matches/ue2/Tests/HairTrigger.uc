/** It lets itself go after half a second, while the button is still down. */
class HairTrigger extends RocketFire;

event ModeTick(float Seconds)
{
	if (HoldTime > 0.5)
		bIsFiring = false;
}
