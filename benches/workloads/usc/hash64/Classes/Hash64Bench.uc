// Hashing with 64 bits: ids from SplitMix64's mixer go through a Bloom filter, and into a checksum.
class Hash64Bench extends Commandlet;

const NumIds = 1500000;

var array<int> Filter;

static final function int64 Mix(int64 A, int64 B)
{
	local int64 Z;

	Z = (A ^ B) + 0x9E3779B97F4A7C15;
	Z = (Z ^ (Z >>> 30)) * 0xBF58476D1CE4E5B9;
	Z = (Z ^ (Z >>> 27)) * 0x94D049BB133111EB;
	return Z ^ (Z >>> 31);
}

// Marks a slot for this round, and tells whether it was marked.
final function bool Mark(int Slot, int Round)
{
	local bool WasMarked;

	WasMarked = Filter[Slot] == Round;
	Filter[Slot] = Round;
	return WasMarked;
}

event int Main(string Params)
{
	local int64 Id, Checksum;
	local int I, Round, Repeats;
	local bool First, Second;

	Filter.Length = 65536;
	for (I = 0; I < NumIds; I++)
	{
		Round = I / 10000 + 1;
		Id = Mix(Id, I);
		First = Mark(int(Id & 0xFFFF), Round);
		Second = Mark(int(Id >>> 48), Round);
		if (First && Second)
		{
			Repeats++;
		}
		Checksum = Mix(Checksum, Id);
	}
	`log(Repeats);
	`log(ToHex64(Checksum));
	return 0;
}
