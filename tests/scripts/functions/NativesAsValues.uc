// A native that is an instruction can still be called through a class, an object or a delegate.
class NativesAsValues extends Commandlet;

delegate int Picker(int A, int B);

event int Main(string Params)
{
	local delegate<Picker> Pick;
	local Object Other;

	Other = self;
	`log(class'Object'.static.Abs(-2) @ Other.Mid("hello", 3) @ Other.Mid("hello", 1, 2) @ Other.Len("ab")); // expect: 2.0000 lo el 2
	Pick = Max;
	`log(Pick(3, 4)); // expect: 4
	Pick = None;
	`log(Pick(3, 4)); // warning: Accessed None 'Pick'
	// expect: 0
	return 0;
}
