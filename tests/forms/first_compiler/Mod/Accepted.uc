/* A comment that
   ends in a later line. */
#exec NOTHING
class Accepted
	expands Object /* A comment after the parent. */
	abstract config(Doors);

enum ESide { Front, Back, };

var(Doors) travel array<class<Object> > Kinds;
var int A123456789B123456789C123456789D123456789E123456789F123456789G123;

const OFFSET = -1.5;

function int Count(private int Number, optional out coerce string Text)
{
	local private int I;;

#exec NOTHING
	for (I = +1; I < 2 * /* twice */ 3; I++);
	if (I > - 1) { Text = 'a_1' $ class' Core.Object '; };
	Log(1,);
	goto Done;
Done:
	return I >> 1;
}

state Waiting
{
	function BeginState() {};
	ignores EndState;
Begin:
	goto ('Begin');
}

defaultproperties
{
};
