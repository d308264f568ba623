/**
 * The parent of unit tests. `usc test` runs each function whose name starts with `Test` and that has no parameters,
 * on a new actor in a new world. A `latent` one can Sleep, and the world ticks meanwhile.
 *
 * An assertion that fails ends its test.
 */
class TestCase extends Actor
	abstract
	native;

/** The simulated seconds after which a test that has not ended fails. */
var float TimeLimit;

struct FakedNative
{
	var class<Object> OfClass;
	var name NativeName, Body;
};

struct RecordedNativeCall
{
	var class<Object> OfClass;
	var name NativeName;
	var string Target;
	var array<string> Arguments;
};

/** The defaults of this class hold these three, since a faked native can be called on any object. */
var private TestCase FakingTest;
var private array<FakedNative> FakedNatives;
var private array<RecordedNativeCall> RecordedNativeCalls;

/** Called before each test, and after it even if it failed. */
event SetUp();
event TearDown();

native static final function AssertTrue(bool bCondition, optional coerce string Message);
native static final function AssertFalse(bool bCondition, optional coerce string Message);
/** Compares the values as text, in the same case. A float has few decimals there, so use AssertNear for one. */
native static final function AssertEqual(coerce string Expected, coerce string Actual, optional coerce string Message);
native static final function AssertNotEqual(coerce string Unwanted, coerce string Actual, optional coerce string Message);
/** The tolerance is 0.0001 unless given. */
native static final function AssertNear(float Expected, float Actual, optional float Tolerance, optional coerce string Message);
native static final function AssertSame(Object Expected, Object Actual, optional coerce string Message);
native static final function AssertNone(Object Actual, optional coerce string Message);
native static final function AssertNotNone(Object Actual, optional coerce string Message);
native static final function Fail(coerce string Message);

// Fakes. A native is named as "Class.Function", and that covers its calls on objects of that class. The names must be
// literals, since usc finds them before the tests start.

/**
 * Until the test ends, calls this test's function Body in place of the native, or with no Body does nothing and gives zero.
 * Body takes the object unless the native is static, then an iterator's round from 0, and then the native's parameters.
 */
native final function Fake(string NativePath, optional name Body);
native static final function Unfake(string NativePath);
/** That it has been called in this test so many times, or if that is left out, at least once. */
native static final function AssertCalled(string NativePath, optional int Times, optional coerce string Message);
native static final function int CallCount(string NativePath);
/** An argument of the last call as text, or of the call with this index from 0. The parameter 'Self' is the object. */
native static final function string CallArgument(string NativePath, name Parameter, optional int Index);

// What usc puts in front of a native calls these.

native private static final function RecordNativeCall(Object Target, string TargetText, array<string> Arguments);
native private static final function string FindFakeBody(Object Target);
native private static final function int CountFakeRound(out int Cursor);

defaultproperties
{
	TimeLimit=3600
}
