class Ticker extends Part;

var name Makes;

event PostBeginPlay()
{
	if (default.Makes == '')
		return;
	default.Makes = '';
	Now().Make(class'Ticker', 'Nested');
}

event Tick(float DeltaTime)
{
	Say("Tick");
	if (Makes == 'OfP5')
		default.Makes = 'Nested';
	if (Makes != '')
		Ticker(Now().Make(class'Ticker', Makes)).Makes = '';
}
