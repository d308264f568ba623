class Door extends Actor;
