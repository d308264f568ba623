class Broken extends
	Object;
