/** An actor that holds rules or data, and has no body. */
class Info extends Actor
	abstract;

`include(InfoDialect.uci)

defaultproperties
{
	bHidden=true
}
