// dialect: ue2
"no\nbreak, and no `macro(" $ ")"
`log("no macros");
# exec OBJ LOAD FILE=Sounds.uax
defaultproperties()
{
    Text="He said "hello" // to me"
}
