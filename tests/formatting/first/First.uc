class First expands Actor;

var string Text;
var float Rate;

replication {
reliable if( Role==ROLE_Authority )
Text,
Rate;
}

function Run() {
Rate=1.0e-3+1.f;
Text="`a"$Rate;
}

defaultproperties
{
     Text="a"|Rate=1  
     // A note.
}
