class HUD extends Actor;
