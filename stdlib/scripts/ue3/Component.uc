/** A subobject of which each owner gets its own copy, even where the variable is not `instanced`. */
class Component extends Object
	abstract
	native;
