//! The forms of UE1.
//!
//! A float form is never much larger than its inputs, and `#small` is a whole number that a float holds exactly. So no
//! conversion overflows, wherever the wanted type reaches. `#object.` never meets `None`, and `#maybe.` can.
//! A dynamic array has at least four elements.

use crate::forms::Grammar;

pub const GRAMMAR: Grammar = Grammar {
    literals,
    expressions,
    parts,
    statements: STATEMENTS,
    array_statements: ARRAY_STATEMENTS,
    branches: BRANCHES,
    logs: &[
        "Log(\"[\" $ #text $ \"]\");",
        "Log(\"\" $ #int @ #float @ #bool);",
        "Log(\"\" $ #vector @ #name @ #enum @ #rotator);",
    ],
    holders: &[("#object.", "Sure(#object)."), ("#leaf.", "SureLeaf(#leaf)."), ("#class.", "SureClass(#class).")],
    log: "Log",
    demo: include_str!("Demo.uci"),
    root: include_str!("Root.uci"),
};

#[rustfmt::skip]
fn literals(word: &str) -> &'static [&'static str] {
    match word {
        "int" => &[
            "0", "1", "2", "3", "(-1)", "(-7)", "5", "8", "10", "31", "32", "97", "254", "255", "256", "32767", "(-32769)",
            "65536", "1000003", "16777217", "MaxInt", "0x80000000", "#round", "#round", "#round",
        ],
        "float" => &["0.0", "1.0", "(-1.0)", "0.5", "0.1", "2.0", "(-2.75)", "3.0", "100.25", "255.9", "300.0", "Pi", "float(#round)"],
        "bool" => &["true", "false", "((#round & 1) == 0)"],
        "string" => &[
            "\"\"", "\"a\"", "\"A\"", "\"apple\"", "\"Apple pie\"", "\"-12.5x\"", "\"42\"", "\"True\"", "\" 7, 8,9\"",
            "\"the quick brown fox jumps over the lazy dog\"",
        ],
        "byte" => &["byte(0)", "byte(1)", "byte(128)", "byte(255)"],
        "vector" => &["vect(0,0,0)", "vect(1,0,0)", "vect(3,-4,12)", "vect(0.1,2,-0.5)"],
        "rotator" => &["rot(0,0,0)", "rot(100,-16384,70000)"],
        "enum" => &["EMood.MOOD_Calm", "EMood.MOOD_Wary", "EMood.MOOD_Angry"],
        "name" => &["''", "'Apple'", "'Pear'", "'Middle'", "'Busy'"],
        "object" => &["#ownAsRoot(self)", "class'Root'.default.Anchor", "AsRoot(class'Root'.default.Last)"],
        "leaf" => &["class'Root'.default.Last", "Leaf(class'Root'.default.Anchor)"],
        "class" => &["class'Root'", "AsClass(class'Middle')", "AsClass(class'Leaf')"],
        _ => &[],
    }
}

#[rustfmt::skip]
fn expressions(word: &str) -> &'static [&'static str] {
    match word {
        "int" => &[
            "(#int + #int)", "(#int + #int)", "(#int - #int)", "(#int * #int)", "(#int * 31 + #int)", "(#int + 1)",
            "(#int / Divisor(#int))", "(#int / 8)", "(#int / -7)", "int(#small % 4)", "int(#small % (#byte + 1))",
            "(#int & #int)", "(#int | #int)", "(#int ^ #int)", "(#int << #int)", "(#int >> #int)", "(#int >>> #int)",
            "(-#int)", "(~#int)", "Min(#int, #int)", "Max(#float, #small)", "Clamp(#int, #int, #int)", "int(#float)",
            "int(#byte)", "(#byte + #byte)", "int(#bool)", "int(#enum)", "int(Left(#text, 8))", "Len(#text)",
            "Asc(#string)", "Asc(Mid(#string, #index, 1))", "InStr(#text, #string)", "(#&int++)", "(--#&int)",
            "(#&int += #int)", "(#.int + (#same + #&int++))", "#maybe.Id", "#maybe.Touch(#int)",
        ],
        "float" => &[
            "Tame(#float + #float)", "((#float + #float) / 2.0)", "((#float - #float) * 0.5)", "Tame(#float * #float)",
            "(#float / (Abs(#float) + 1))", "(#float % (Abs(#float) + 0.5))", "Tame(#float * #float + #float)",
            "(#float / 3.0)", "(#float * 0.0)", "Tame(#small * #float)", "Tame(#small / 4)", "Tame(7 / (#byte + 1))",
            "(2.0 / 4 * #float)", "(-#float)", "float(#small)", "Tame(float(#string))", "float(#bool)", "Abs(#float)",
            "Sqrt(Abs(#float))", "Tame(Square(#float))", "FMin(#float, #small)", "FMax(#float, #float)",
            "FClamp(#float, #float, #float)", "Lerp(0.25, #float, #float)", "Tame(VSize(#vector))",
            "Tame(#vector dot #vector)", "((#vector + #vector) * 0.5).Y", "Tame(#&float += #float)", "(#&float /= 3)",
        ],
        "bool" => &[
            "(#int < #int)", "(#int <= #int)", "(#int > #int)", "(#int >= #int)", "(#int == #int)", "(#int != #int)",
            "(#int < 3)", "(#float < #float)", "(#float <= #small)", "(#small > #float)", "(#float >= #float)",
            "(#float == #float)", "(#float != #float)", "(#float ~= #float)", "(#bool && #bool)", "(#bool || #bool)",
            "(#bool ^^ #bool)", "(#bool == #bool)", "(!#bool)", "(#text == #string)", "(#string != #string)",
            "(#string < #string)", "(#string >= #string)", "(#string ~= #string)", "(#name == #name)",
            "(#name != #name)", "(#enum == #enum)", "(#enum != MOOD_Wary)", "(#byte > #byte)", "(#vector == #vector)",
            "(#vector != #vector)", "(#rotator == #rotator)", "(#object == #object)", "(#object != None)",
            "(#class == #class)", "bool(#int)", "bool(#float)", "bool(#string)", "bool(#name)", "bool(#vector)",
            "bool(#rotator)", "bool(#object)", "#object.IsA(#name)", "ClassIsChildOf(#class, #class)",
            "#object.IsInState(#state)",
        ],
        "string" => &[
            "Left(#text, 30)", "Right(#text, 20)", "Left(#string, #small)", "Right(#string, #index)",
            "Mid(#string, #index)", "Mid(#string, #index, 1)", "Mid(#string, #small, #small)", "Chr(32 + (#int & 63))",
            "Chr(97 + #index)", "Caps(#string)", "Locs(#string)", "string(#int)", "string(#float)", "string(#byte)",
            "string(#bool)", "string(#name)", "string(#enum)", "string(#vector)", "string(#rotator)", "string(#object)",
            "string(#class)", "Left(Repl(#string, \"a\", #string), 30)",
        ],
        "byte" => &["byte(#int)", "byte(#float)", "(#&byte++)", "(--#&byte)", "(#&byte += #byte)", "(#&byte *= #byte)"],
        "vector" => &[
            "TameAll(#vector + #vector)", "((#vector - #vector) * 0.5)", "TameAll(#vector * #float)", "(0.25 * #vector)",
            "TameAll(#vector * #vector)", "(#vector / 3)", "TameAll(#vector cross #vector)", "(-#vector)",
            "Normal(#vector)", "Vector(#rotator)", "TameAll(#vector >> #rotator)", "TameAll(#&vector += #vector)",
            "TameAll(Vector(#string))",
        ],
        "rotator" => &["(#rotator + #rotator)", "(#rotator - #rotator)", "(#rotator * 0.5)", "(#rotator / 3)", "Normalize(#rotator)"],
        "enum" => &["EMood(#index)"],
        "name" => &["#object.GetStateName()", "#class.Name"],
        "object" => &["AsRoot(#leaf)", "AsRoot(Middle(#object))", "#object.Make(#class)", "AsRoot(None)"],
        "leaf" => &["Leaf(#object)"],
        "class" => &["#object.Class", "AsClass(class<Middle>(#class))"],
        _ => &[],
    }
}

#[rustfmt::skip]
fn parts(word: &str) -> &'static [&'static str] {
    match word {
        "index" => &["0", "1", "2", "3", "(#int & 3)", "(#int & 3)", "(#int & 1)", "(#round & 3)", "((#int & 7) - 1)"],
        "inside" => &["0", "1", "2", "3", "(#int & 3)", "(#round & 3)"],
        "small" => &["Small(#int)", "Small(#int)", "#byte", "1", "7", "(#small + #small)", "(#small / 3)", "(1 - #byte)"],
        "text" => &["#string", "(#string $ #string)", "(#string @ #int)", "(#string $ #float $ #string $ #name)"],
        "state" => &["'Idle'", "'Busy'", "'Frantic'", "''"],
        "maybe" => &["#object"],
        _ => &[],
    }
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #T;", "#&T = #.T;", "#&int = #int;",
    "#&int = #same + #int;", "#&int += #int;", "#&int -= #int;", "#&int *= 0.7;", "#&int /= 3;", "#&int++;",
    "#&int = #float;", "#&int = #float * 100;", "#&int = 100.0 / 8 * #small;", "#&float = #small;", "#&float = #small / 2;",
    "#&byte = #int;", "#&byte = #int / 2;", "#&byte = #float;", "#&byte -= #byte;", "#&byte /= #byte;", "#&byte++;",
    "#&float = #float;", "#&float += #float;", "#&float -= #small;", "#&float *= 0.75;", "#&bool = !#same;",
    "#&enum = MOOD_Angry;", "#&vector -= #vector;", "#&vector *= 0.5;", "#&vector /= 3;", "#&vector *= Normal(#same);",
    "#&vector = Normal(#vector) cross #same;", "#&rotator += #rotator;", "#&string -= \"a\";",
    "#&string = Mid(#same, 1);", "Fold(#int);", "Fold(Hash_float(#float));", "Fold(int(#bool));",
    "#ownGotoState(#state);", "#object.GotoState(#state);", "#maybe.Touch(#int);",
    "#&string $= Left(#string, 9);\nif (Len(#same) > 80) #same = Right(#same, 5);",
    "#&string @= #int;\nif (Len(#same) > 80) #same = \"\";",
    "#&string = #same $ #int;\nif (Len(#same) > 80) #same = Left(#same, 5);",
    "#&string = Left(#string, 9) $ #same;\nif (Len(#same) > 80) #same = Left(#same, 5);",
];

#[rustfmt::skip]
const ARRAY_STATEMENTS: &[&str] = &[
    "#&Ts = #Ts;", "#&Ts.Length = 4 + #inside;", "#&Ts[#index] = #T;", "#&Ts[#inside] = #same[#inside];",
    "Fold(#.ints[#index]);", "if (#&Ts.Length < 9) #same.Insert(#index, #inside);",
    "if (#&Ts.Length > 4) #same.Remove(#index, 1);", "#&int += #.Ts.Length;",
];

#[rustfmt::skip]
const BRANCHES: &[&str] = &[
    "if (#bool)\n{\n#block\n}", "if (#bool)\n{\n#block\n}\nelse\n{\n#block\n}",
    "if (#bool && #bool)\n{\n#block\n}\nelse if (#bool || #bool)\n{\n#block\n}",
    "switch (#int & 7)\n{\ncase 0:\n#case\nbreak;\ncase 1:\ncase 2.5:\n#case\ncase 5:\n#case\nbreak;\ncase 1:\ndefault:\n#case\n}",
    "switch (#int)\n{\ncase #int:\n#case\nbreak;\ncase -1:\ncase 1000003:\n#case\n}",
    "switch (#byte)\n{\ncase 257:\n#case\nbreak;\ncase #int:\n#case\n}",
    "switch (#enum)\n{\ncase MOOD_Angry:\n#case\nbreak;\ncase MOOD_Calm:\n#case\n}",
    "switch (#name)\n{\ncase 'Apple':\n#case\ncase #name:\n#case\nbreak;\ndefault:\n#case\n}",
    "switch (#string)\n{\ncase \"APPLE\":\ncase \"\":\n#case\nbreak;\ncase #string:\n#case\n}",
];
