/** A program. `usc run` calls Main, and then ticks the world until it is idle. */
class Commandlet extends Object
	abstract
	native;

var localized string HelpDescription, HelpUsage, HelpWebLink;
var localized array<string> HelpParamNames, HelpParamDescriptions;

/** The engine's own commandlets set these. They change nothing here. */
var bool IsServer, IsClient, IsEditor, LogToConsole, ShowErrorCount;

/** The result is the exit status. */
event int Main(string Params);

/** As Actor's Spawn. The place and facing are zero unless given. */
native final function coerce Actor Spawn(
	class<Actor> SpawnClass,
	optional Actor SpawnOwner,
	optional name SpawnTag,
	optional Vector SpawnLocation,
	optional Rotator SpawnRotation,
	optional Actor ActorTemplate,
	optional bool bNoCollisionFail
);

native final iterator function AllActors(class<Actor> BaseClass, out Actor Actor, optional class<Interface> InterfaceClass);

`include(CommandletDialect.uci)
