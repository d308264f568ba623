class Defaults extends Object;

defaultproperties
{
    Count=3; Title="A \"title\"", Words=Two bare words
    Slots(1)=Texture'Walls.Brick'
    Place.Offset[0]=pair(1,2)
    Route={((X=1,Y=2),
        (X=3))}
    Nothing=
    Slots.Add('Plain')
    Slots.Empty
    Begin Object Class=Light Name="Lamp" ObjName=Lamp_0
        Radius=2.5
    End Object
    ?! junk
}
