// Hashing strings character by character: a table that counts the uses of asset paths, and a checksum of each path.
class HashingBench extends Commandlet;

const NumBuckets = 1024;
const NumLookups = 120000;

struct Entry
{
	var string Key;
	var int Uses, Next;
};

var array<string> Folders, Things;
var array<Entry> Entries;
var array<int> Buckets;
var int Seed;

final function int NextRandom(int Bound)
{
	Seed = (Seed * 1366 + 150889) % 714025;
	return Seed % Bound;
}

// Ignores the case of letters.
static function int HashOf(string Text)
{
	local int I, Code, Hash;

	Hash = 5381;
	for (I = 0; I < Len(Text); I++)
	{
		Code = Asc(Mid(Text, I, 1));
		if (Code >= 65 && Code <= 90)
		{
			Code += 32;
		}
		Hash = Hash * 33 + Code;
	}
	return Hash;
}

static function int Fletcher(string Text)
{
	local int I, Low, High;

	for (I = 0; I < Len(Text); I++)
	{
		Low = (Low + Asc(Mid(Text, I, 1))) % 255;
		High = (High + Low) % 255;
	}
	return High * 256 + Low;
}

// Returns how often the key has been used. Links count from 1, so that 0 ends a chain.
function int Use(string Key)
{
	local int Bucket, Link;
	local Entry Fresh;

	Bucket = HashOf(Key) & (NumBuckets - 1);
	for (Link = Buckets[Bucket]; Link != 0; Link = Entries[Link - 1].Next)
	{
		if (Entries[Link - 1].Key == Key)
		{
			return ++Entries[Link - 1].Uses;
		}
	}
	Fresh.Key = Key;
	Fresh.Uses = 1;
	Fresh.Next = Buckets[Bucket];
	Entries.AddItem(Fresh);
	Buckets[Bucket] = Entries.Length;
	return 1;
}

event int Main(string Params)
{
	local string Path;
	local int I, Checksum;

	Seed = 42;
	Buckets.Length = NumBuckets;
	for (I = 0; I < NumLookups; I++)
	{
		Path = Folders[NextRandom(Folders.Length)] $ "." $ Things[NextRandom(Things.Length)] $ "_" $ NextRandom(97);
		Checksum = (Checksum * 31 + Use(Path) + Fletcher(Path)) % 1000003;
	}
	`log(Entries.Length);
	`log(Checksum);
	return 0;
}

defaultproperties
{
	Folders=("Castle.Textures","Forest.Meshes","UI.Icons","Harbour.Sounds")
	Things=("StoneWall","Oak","HealthPotion","Gull","IronGate","Lantern")
}
