/**
 * The root node of something that was imported at compile time. The compiler checks the literals of every class that
 * extends this one. An asset has the functions of its class, but not its default values.
 */
class Asset extends AssetNode
	abstract
	native;

/** The name in its literal. */
native final function string GetAssetName();
