#exec TEXTURE IMPORT FILE=Art\It's.pcx // All one line.
var int A <ToolTip=It's "a > b", or // not | UIMin=0>, B <Hidden>;
cpptext
{
    void F() { Log("}"); /* } */ }
}
`define Size 3
defaultproperties // Before the brace.
{
    A=1; B="x // y", C=Texture'A//B' // After the entries.
    Words=It takes the line
    List={(X=1, // Inside.
        Y=2)}
    `if(1)
    Size=`{Size}, Next=1 // After a macro.
    `endif
    Begin Object Class=Light Name=Lamp /* Its comment. */
    End Object
}
After
