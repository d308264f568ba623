class ServicesTest extends MatchTest;

var string Answer;

latent function TestJson()
{
	local JsonObject Root;

	Root = class'JsonObject'.static.DecodeJson("{\"a\": 1.5, \"b\": \"x\\\"y\", \"c\": [true, \"z\"], \"d\": [{\"e\": null}]}");
	Sleep(0.1);
	AssertEqual("\\#1.5", Root.GetStringValue("A"));
	AssertEqual("x\"y", Root.GetStringValue("b"));
	AssertEqual("z", Root.GetObject("c").ValueArray[1]);
	AssertTrue(Root.GetObject("d").ObjectArray[0].HasKey("e"));
	AssertFalse(Root.HasKey("e"));
	AssertEqual(0, Root.ObjectArray.Length);
	Root.SetStringValue("a", "\\#2");
	Root.SetObject("f", new class'JsonObject');
	AssertEqual("{\"a\":2,\"b\":\"x\\\"y\",\"c\":[true,\"z\"],\"d\":[{\"e\":null}],\"f\":{}}", class'JsonObject'.static.EncodeJson(Root));
	AssertNone(class'JsonObject'.static.DecodeJson("{"));
}

function Receive(HttpRequestInterface Request, HttpResponseInterface Response, bool bSucceeded)
{
	Answer = bSucceeded ? Response.GetResponseCode() @ Response.GetContentAsString() : "failed";
}

latent function TestARequestWaitsForItsAnswer()
{
	local HttpRequestInterface Request;

	Request = new class'HttpRequestInterface';
	Request.OnProcessRequestComplete = Receive;
	AssertFalse(Request.ProcessRequest(), "it has no URL");
	AssertTrue(Request.SetURL("http://example.org/?who=Ana").SetHeader("Key", "1").SetContentAsString("abc").ProcessRequest());
	Sleep(0.1);
	AssertSame(Request, Requests[0]);
	AssertEqual("Ana 1 3", Request.GetURLParameter("who") @ Request.GetHeader("key") @ Request.GetContentLength());
	Respond(Request, 200, "fine");
	AssertEqual("200 fine", Answer);
	Respond(Request, 0);
	AssertEqual("failed", Answer);
}
