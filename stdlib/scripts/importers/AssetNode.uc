/**
 * A part of an imported asset: a block of other nodes, a property, or a buffer of numbers.
 *
 * Each node has one object, so `==` works. Searches match letter case exactly, and give None if they find nothing.
 */
class AssetNode extends Object
	abstract
	native;

/** False for a node from a saved game that a patch has removed. It then has no parts, and each use warns. */
native final function bool Exists();
/** Such as "pass". That of a property is its name, such as "diffuse". */
native final function string GetType();
native final function string GetName();
native final function string GetId();
native final function bool IsProperty();

native final function AssetNode GetParent();
native final function AssetNode GetFirstChild();
native final function AssetNode GetNextSibling();
native final function AssetNode GetPreviousSibling();
native final iterator function ChildNodes(out AssetNode Node, optional string Type);
/** The nodes at every depth, each before its own children. */
native final iterator function AllNodes(out AssetNode Node, optional string Type);

/** The first child of a type. If that is a property, the last one is given, since it overrides the others. */
native final function AssetNode GetChild(string Type);
/** As GetChild, but at any depth. */
native final function AssetNode FindByType(string Type);
native final function AssetNode FindByName(string NodeName);
native final function AssetNode FindById(string Id);

// The values of a buffer are its numbers. One that is missing or has the wrong form gives a warning, and zero.

native final function int GetValueCount();
native final function string GetString(optional int Index);
native final function int GetInt(optional int Index);
native final function float GetFloat(optional int Index);
/** From true, on or yes, and from false, off or no. */
native final function bool GetBool(optional int Index);
native final function Vector GetVector(optional int First);
/** From three or four numbers between 0 and 1. With three, it is opaque. */
native final function Color GetColor(optional int First);

`include(AssetNodeLibrary.uci)
