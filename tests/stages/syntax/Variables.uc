class Variables extends Object;

var int Plain, Table[4], ByEnum[EKind.EKind_MAX];
var() float Shown;
var(Movement) const editconst bool bOne;
var(Mobile, Fog) color Tint;
var config(Input) string Key;
var private{private} native transient pointer Handle{class FHandle*};
var native map{FName, TArray<INT>} Braces;
var native map<name, int> Angles;
var array<const native Object> Held;
var array<class<Actor>> Classes;
var delegate<Other.OnDone> Handler;
var class Any;

var() float Speed <ClampMin=0.0 | UIMax = 10 | Hidden>, Height<ToolTip=How high, in 'units' (1=2 cm).>;
var class<Actor> Kind <AllowAbstract>;
var int Quoted <ToolTip="a | b > c"|Empty=>;
var pointer All[2] <First=1> {FAll} <Second> <Third=3> "Said in words";
var int AfterThem;
