class JsonObject extends Object
	native;

// A real game has this in Object.
var private Object Linker;
var array<string> ValueArray;
var array<JsonObject> ObjectArray;

native function bool HasKey(const string Key);
native function string GetStringValue(const string Key);
native function JsonObject GetObject(const string Key);
native function SetStringValue(const string Key, const string Value);
native function SetObject(const string Key, JsonObject Value);
native static function string EncodeJson(JsonObject Root);
native static function JsonObject DecodeJson(const string Text);
