class OnlineSubsystem extends Object
	native;

struct Halves
{
	var int A, B;
};

struct UniqueNetId
{
	var Halves Uid;
};

native static final function string UniqueNetIdToString(const out UniqueNetId ID);
native static final function bool StringToUniqueNetId(string Text, out UniqueNetId ID);
