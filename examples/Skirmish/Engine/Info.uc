class Info extends Actor
	abstract;
