class HttpResponseInterface extends HttpBaseInterface
	native;

native function int GetResponseCode();
native function string GetContentAsString();
