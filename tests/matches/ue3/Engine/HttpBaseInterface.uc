class HttpBaseInterface extends Object
	abstract
	native;

native function string GetHeader(string Key);
native function string GetURLParameter(string Key);
native function int GetContentLength();
