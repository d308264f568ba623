//! The forms of UE3.

use crate::forms::Grammar;

pub const GRAMMAR: Grammar = Grammar {
    literals,
    expressions,
    parts,
    statements: STATEMENTS,
    array_statements: ARRAY_STATEMENTS,
    branches: BRANCHES,
    logs: LOGS,
    holders: &[],
    log: "LogInternal",
    demo: include_str!("Demo.uci"),
    root: include_str!("Root.uci"),
};

#[rustfmt::skip]
fn literals(word: &str) -> &'static [&'static str] {
    match word {
        "int" => &[
            "0", "1", "2", "3", "(-1)", "(-7)", "5", "8", "10", "31", "32", "97", "255", "256", "32767", "(-32769)",
            "65536", "1000003", "16777217", "MaxInt", "0x80000000", "#round", "#round", "#round",
        ],
        "float" => &[
            "0.0", "(-0.0)", "1.0", "(-1.0)", "0.5", "0.1", "2.0", "(-2.75)", "3.0", "100.25", "255.9", "1.0e-8",
            "1.0e-42", "3.0e38", "2147483648.0", "(-2147483904.0)", "(3.0e38 * 9.0)", "(-3.0e38 * 9.0)", "Sqrt(-1.0)",
            "(3.0e38 * 9.0 * 0.0)", "float(#round)",
        ],
        "bool" => &["true", "false", "(#round % 701 == 700)", "((#round & 1) == 0)"],
        "string" => &[
            "\"\"", "\"a\"", "\"A\"", "\"apple\"", "\"Apple pie\"", "\"-12.5x\"", "\"42\"", "\"True\"", "\"é\"",
            "\"naïve ÿ\"", "\"日本語\"", "\"a😀b\"", "\"the quick brown fox jumps over the lazy dog\"",
        ],
        "byte" => &["byte(0)", "byte(1)", "byte(128)", "byte(255)"],
        "vector" => &["vect(0,0,0)", "vect(1,0,0)", "vect(3,-4,12)", "vect(-0.0,0.1,1.0e-5)", "vect(1.0e30,2,-0.5)"],
        "rotator" => &["rot(0,0,0)", "rot(100,-16384,70000)"],
        "enum" => &["MOOD_Calm", "MOOD_Wary", "MOOD_Angry"],
        "name" => &["''", "'Apple'", "'APPLE'", "'Pear'", "'Middle'", "'Busy'"],
        "object" => &["#self", "class'Root'.default.Anchor", "Root(class'Root'.default.Last)"],
        "leaf" => &["class'Root'.default.Last", "Leaf(class'Root'.default.Anchor)"],
        "class" => &["class'Root'", "class<Root>(class'Middle')", "class<Root>(class'Leaf')"],
        "face" => &["Face(#self)", "Face(class'Root'.default.Anchor)"],
        _ => &[],
    }
}

#[rustfmt::skip]
fn expressions(word: &str) -> &'static [&'static str] {
    match word {
        "int" => &[
            "(#int + #int)", "(#int + #int)", "(#int - #int)", "(#int * #int)", "(#int * 31 + #int)", "(#int + 1)",
            "(#int / #int)", "(#int % #int)", "(#int / (#int | 1))", "(#int % (#int | 1))", "(#int / 8)", "(#int / -1)",
            "(#int % -1)", "(#int % 4)", "(#int / 7)", "(#int % 1000003)", "(#int % -10)", "(#int / (#round - 6200))",
            "(#int & #int)", "(#int | #int)", "(#int ^ #int)", "(#int << #int)", "(#int >> #int)", "(#int >>> #int)",
            "((#.int << 5) | (#same >>> 27))", "((#.int >>> -3) | (#same << 3))", "((#.int << 4) | (#same >>> 27))",
            "(-#int)", "(~#int)", "Min(#int, #int)", "Max(#int, #int)",
            "Clamp(#int, #int, #int)", "int(#float)", "int(#byte)", "(#byte + #byte)", "int(#bool)", "int(#enum)",
            "int(#text)", "Round(#float)", "FFloor(#float)", "FCeil(#float)", "Len(#text)", "Asc(#string)",
            "Asc(Mid(#string, #index, 1))", "InStr(#text, #string)", "InStr(#string, #string, #bool, #bool, #index)",
            "(#&int++)", "(--#&int)", "(#&int += #int)", "(#&int *= #float)", "(#.int + (#same + #&int++))", "Rand(9)",
        ],
        "float" => &[
            "(#float + #float)", "(#float - #float)", "(#float * #float)", "(#float / #float)", "(#float % #float)",
            "(#float * #float + #float)", "(#float / 3.0)", "(#float / 4.0)", "(#float + 0.0)", "(#float * 0.0)",
            "(#float ** #float)", "(#int * #float)", "(-#float)", "float(#int)", "float(#int % 100)", "float(#byte)",
            "float(#string)", "float(#bool)", "Abs(#float)", "Sqrt(#float)", "Square(#float)", "Sin(#float)",
            "FMin(#float, #float)", "FMax(#float, #float)", "FClamp(#float, #float, #float)",
            "Lerp(#float, #float, #float)", "VSize(#vector)", "VSizeSq(#vector)", "VSize2D(#vector)",
            "(#vector dot #vector)", "(#vector + #vector).Y", "(#&float += #float)", "(#&float /= #float)",
        ],
        "bool" => &[
            "(#int < #int)", "(#int <= #int)", "(#int > #int)", "(#int >= #int)", "(#int == #int)", "(#int != #int)",
            "(#int < 3)", "(0 != #int)", "(#float < #float)", "(#float <= #float)", "(#float > #float)",
            "(#float >= #float)", "(#float == #float)", "(#float != #float)", "(#float ~= #float)",
            "(!(#float < #float))", "(#bool && #bool)", "(#bool || #bool)", "(#bool ^^ #bool)", "(#bool == #bool)",
            "(!#bool)", "(#text == #string)", "(#string != #string)", "(#string < #string)", "(#string >= #string)",
            "(#string ~= #string)", "(#name == #name)", "(#name != #name)", "(#enum == #enum)", "(#byte > #byte)",
            "(#vector == #vector)", "(#vector != #vector)", "(#rotator == #rotator)", "(#object == #object)",
            "(#object != None)", "(#face == None)", "(#.delegate != None)", "(#class == #class)", "bool(#int)",
            "bool(#float)", "bool(#string)", "bool(#name)", "bool(#vector)", "#object.IsA(#name)",
            "ClassIsChildOf(#class, #class)", "#object.IsInState(#state)",
        ],
        "string" => &[
            "Left(#text, 30)", "Right(#text, 20)", "Left(#string, #int)", "Right(#string, #index)",
            "Mid(#string, #index)", "Mid(#string, #index, 1)", "Mid(#string, #int, #int)", "Chr(#int)",
            "Chr(#int & 1023)", "Chr(97 + #index)", "Caps(#string)", "Locs(#string)", "string(#int)", "string(#float)",
            "string(#byte)", "string(#bool)", "string(#name)", "string(#enum)", "string(#vector)", "string(#object)",
            "string(#class)", "Left(Repl(#string, \"a\", #string), 30)", "ToHex(#int)",
        ],
        "byte" => &["byte(#int)", "byte(#float)", "(#&byte++)", "(--#&byte)", "(#&byte += #byte)", "(#&byte *= #byte)"],
        "vector" => &[
            "(#vector + #vector)", "(#vector - #vector)", "(#vector * #float)", "(#float * #vector)",
            "(#vector * #vector)", "(#vector / #float)", "(#vector + #vector * #float)", "(#vector cross #vector)",
            "(-#vector)", "Normal(#vector)", "VLerp(#vector, #vector, #float)", "Vector(#rotator)",
            "(#vector >> #rotator)", "(#&vector += #vector)",
        ],
        "rotator" => &["(#rotator + #rotator)", "(#rotator * #float)", "Rotator(#vector)", "Normalize(#rotator)"],
        "enum" => &["EMood(#index)"],
        "name" => &["name(Left(#string, 3))", "#object.GetStateName()", "#class.Name"],
        "object" => &[
            "Root(#leaf)", "Root(#face)", "Root(Middle(#object))", "#object.Make(#class)",
            "(#round == 6500 ? None : #object)",
        ],
        "leaf" => &["Leaf(#object)"],
        "class" => &["#object.Class", "class<Root>(class<Middle>(#class))"],
        "face" => &["Face(#object)"],
        "delegate" => &["#ownHandler0", "#ownHandler1", "#object.Handler1", "None"],
        _ => &[],
    }
}

#[rustfmt::skip]
fn parts(word: &str) -> &'static [&'static str] {
    match word {
        "index" => &[
            "0", "1", "2", "3", "(#int & 3)", "(#int & 3)", "(#int & 1)", "(#round & 3)", "(#round % 4)",
            "(#round == 6100 ? 6 : #int & 3)", "(#round % 900 == 899 ? -1 : 2)", "(#int % 7)",
        ],
        "text" => &["#string", "(#string $ #string)", "(#string @ #int)", "(#string $ #float $ #string $ #name)"],
        "state" => &["'Idle'", "'Busy'", "'Frantic'", "''"],
        _ => &[],
    }
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #.T;", "#&int = #int;",
    "#&int = #same + #int;", "#&int += #int;", "#&int -= #int;", "#&int *= #float;", "#&int /= #float;", "#&int++;",
    "#&int = #float;", "#&float = #int;", "#&byte = #int;", "#&byte -= #byte;", "#&byte /= #byte;", "#&byte++;",
    "#&float = #float;", "#&float += #float;", "#&float -= #float;", "#&float *= #float;", "#&bool = !#same;",
    "#&vector -= #vector;", "#&vector *= #float;", "#&vector /= #float;", "#&vector *= #vector;",
    "#&vector = #vector cross #same;", "#&vector *= #same.X;", "#&rotator += #rotator;", "#&string -= #string;",
    "#&string = Mid(#same, 1);", "#&delegate = #delegate;", "Fold(#int);", "Fold(Hash_float(#float));",
    "Fold(int(#bool));", "#ownGotoState(#state);", "#object.GotoState(#state);",
    "#&string $= Left(#string, 9);\nif (Len(#same) > 80) #same = Right(#same, 5);",
    "#&string @= #int;\nif (Len(#same) > 80) #same = \"\";",
    "#&string = #same $ Chr(#int & 511) $ #int;\nif (Len(#same) > 80) #same = Left(#same, 5);",
    "#&string = Left(#string, 9) $ #same;\nif (Len(#same) > 80) #same = Left(#same, 5);",
];

#[rustfmt::skip]
const ARRAY_STATEMENTS: &[&str] = &[
    "#&Ts = #Ts;", "#&Ts.Length = 3 + #index;", "#&Ts.Length = #index;", "#&Ts[#index] = #T;",
    "#&Ts[#index] = #same[#index];", "if (#&Ts.Length < 9) #same.AddItem(#T);", "if (#&Ts.Length < 9) #same.Add(#index);",
    "if (#&Ts.Length < 9) #same[#same.Length] = #T;", "if (#&Ts.Length < 9) #same.AddItem(#same[0]);",
    "if (#&Ts.Length < 9) #same.Insert(#index, #index);", "if (#&Ts.Length < 9) #same.InsertItem(#index, #T);",
    "if (#&Ts.Length > 4) #same.Remove(#index, 1);", "#&Ts.Remove(#index, #index);", "#&Ts.RemoveItem(#T);",
    "#&int = #.Ts.Find(#T);", "#&int += #.Ts.Length;", "#&ints.Sort(Order);",
];

#[rustfmt::skip]
const BRANCHES: &[&str] = &[
    "if (#bool)\n{\n#block\n}", "if (#bool)\n{\n#block\n}\nelse\n{\n#block\n}",
    "if (#bool && #bool)\n{\n#block\n}\nelse if (#bool || #bool)\n{\n#block\n}",
    "if (#round % 600 == 599)\n{\n#block\n}",
    "switch (#int & 7)\n{\ncase 0:\n#block\nbreak;\ncase 1:\ncase 2:\n#block\ncase 5:\n#block\nbreak;\ncase 1:\ndefault:\n#block\n}",
    "switch (#int)\n{\ncase #int:\n#block\nbreak;\ncase -1:\ncase 1000003:\n#block\n}",
    "switch (#enum)\n{\ncase MOOD_Angry:\n#block\nbreak;\ncase MOOD_Calm:\n#block\n}",
    "switch (#name)\n{\ncase 'Apple':\n#block\ncase #name:\n#block\nbreak;\ndefault:\n#block\n}",
    "switch (#string)\n{\ncase \"APPLE\":\ncase \"\":\n#block\nbreak;\ncase #string:\n#block\n}",
];

const LOGS: &[&str] = &[
    "LogInternal(#text);",
    "LogInternal(#int @ #float @ #bool);",
    "LogInternal(#vector @ #name @ #enum);",
    "if (#bool) WarnInternal(#string);",
    "if (#bool) LogInternal(GetScriptTrace());",
];
