class HttpRequestInterface extends HttpBaseInterface
	native;

native function HttpRequestInterface SetURL(string URL);
native function HttpRequestInterface SetHeader(string Key, string Value);
native function HttpRequestInterface SetContentAsString(string Text);
native function bool ProcessRequest();

delegate OnProcessRequestComplete(HttpRequestInterface Request, HttpResponseInterface Response, bool bSucceeded);
