class Component extends Object
	native
	abstract;
