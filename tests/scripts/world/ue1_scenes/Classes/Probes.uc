class Probes extends Scene;

var Sleepy S;

function Try(string Text)
{
	Log(Text);
	S.Bump(None);
	S.Greet();
}

function Step()
{
	S = Sleepy(Make(class'Sleepy', 'Sleepy'));
	S.Disable('Bump'); S.Disable('Greet'); S.Disable('EncroachingOn');
	Try("disabled" @ S.EncroachingOn(None));
	S.GotoState(''); Try("same state");
	S.GotoState('Auto'); Try("auto" @ S.EncroachingOn(None));
	S.Mode = 1; Try("before Super"); S.Mode = 0;
	S.GotoState('Deaf'); Try("ignored"); S.CallGlobals();
	S.Enable('Bump'); Try("enabled");
	S.GotoState('Heir'); Try("inherited");
	bOver = true;
}
