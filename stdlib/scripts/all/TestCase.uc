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

defaultproperties
{
	TimeLimit=3600
}
