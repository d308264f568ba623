class Reflection extends Commandlet;

enum EMood { MOOD_Calm, MOOD_Wild };
struct Note { var string Text; var array<int> Marks; var EMood Mood; };

var Note Memo;
var class<Object> Kind;
var float Rate;

event int Main(string Params)
{
	local Object First, Second;

	First = new class'Reflection';
	Second = new(First, "Inner") class'Reflection';
	`log(First @ First.Name @ PathName(Second)); // expect: Reflection_1 Reflection_1 Reflection_1.Inner
	`log(PathName(class'Actor') @ class'Actor'.Class @ class'Actor'.Outer @ class'Actor'.GetPackageName()); // expect: Engine.Actor Class Engine Engine
	`log(DynamicLoadObject("engine.INFO", class'Class') @ FindObject("Engine.Nothing", class'Class')); // expect: Info None
	`log(DynamicLoadObject("Engine.Info", class'Actor')); // warning: Failed to load 'Engine.Info'
	// expect: None
	`log(GetEnum(enum'EMood', 1) @ GetEnum(enum'EMood', -1) @ EnumFromString(enum'EMood', "mood_wild")); // expect: MOOD_Wild None 1

	`log(SetPropertyText("memo", "(Text=\"a,\\\"b\\\")\",Marks=(1,2),Mood=MOOD_Wild)")); // expect: True
	`log(Memo.Text @ Memo.Marks[1] @ Memo.Mood); // expect: a,"b") 2 MOOD_Wild
	SetPropertyText("Memo", "(Marks[3]=9)");
	`log(GetPropertyText("Memo")); // expect: (Text="a,\"b\")",Marks=(1,2,0,9),Mood=MOOD_Wild)
	SetPropertyText("Kind", "Class'Engine.Info'");
	SetPropertyText("Rate", "2.5");
	`log(Kind @ GetPropertyText("Kind") @ GetPropertyText("Rate")); // expect: Info Class'Engine.Info' 2.500000
	`log(SetPropertyText("Nothing", "1") @ SetPropertyText("Memo", "(Mood=Sad)")); // expect: False False
	return 0;
}
