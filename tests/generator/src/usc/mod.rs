//! The forms that the `usc` dialect adds to those of UE3.

mod constants;
mod locals;
mod structs;

pub use constants::{Constants, constants};

use crate::forms::{Forms, Grammar};
use crate::ue3;

/// What a program logs when it finds a result to be wrong.
pub const WRONG: &str = "wrong result";

pub const GRAMMAR: Grammar = Grammar {
    literals,
    expressions,
    parts,
    statements: STATEMENTS,
    array_statements: &[],
    branches: BRANCHES,
    logs: &["LogInternal(#long @ #double);", "LogInternal(f\"{#.T} {#float} {#string:-^9}\");", "`log(#.T);"],
    ..ue3::GRAMMAR
};

#[rustfmt::skip]
fn literals(word: &str) -> Forms {
    match word {
        "long" => &[
            "0L", "1L", "(-1L)", "7L", "63L", "64L", "2147483648", "(-2147483649)", "0x100000000", "9007199254740993",
            "0x9E3779B97F4A7C15", "MaxInt64", "0x8000000000000000", "int64(#round)", "C_long",
        ],
        "double" => &[
            "0.0d", "(-0.0d)", "1.0d", "0.1d", "(-2.75d)", "1.0e-320d", "1.0e308d", "9223372036854775808.0d",
            "(-2147483649.5d)", "(1.0e308d * 9)", "DSqrt(-1)", "double(#round)", "C_double",
        ],
        "int" => &["C_int", "class'Root'.const.C_int"],
        "float" => &["C_float"],
        "bool" => &["C_bool"],
        "string" => &["C_string", r#""a\tb\\""#, r#""\u{1F600}\u{e9}\r\n""#, r#""\"{\`}\'""#, r#"f"""#],
        _ => &[],
    }
}

#[rustfmt::skip]
fn expressions(word: &str) -> Forms {
    match word {
        "long" => &[
            "(#long + #long)", "(#long - #int)", "(#long * #long)", "(#long * 31 + #long)", "(#long + 1)",
            "(#long / #long)", "(#long % #long)", "(#long / -1)", "(#long % -1)", "(#long / 8)", "(#long % 1000003)",
            "(#long / (#round - 6200))", "(#long & #long)", "(#long & 0xFFFFFFFF)", "(#long | #byte)", "(#long ^ #long)",
            "(#long << #long)", "(#long >> #int)", "(#long >>> #long)", "(#.long ^ (#same >>> 33))", "(#long << 65)",
            "((#.long << 13) | (#same >>> 51))", "(-#long)", "(~#long)", "Abs64(#long)", "Min64(#long, #long)",
            "Max64(#long, #int)", "Clamp64(#long, #long, #long)", "int64(#int)", "int64(#float)", "int64(#double)",
            "int64(#text)", "int64(#bool)", "DFloor(#double)", "DCeil(#double)", "DRound(#double)", "(#&long++)",
            "(--#&long)", "(#&long += #long)",
        ],
        "double" => &[
            "(#double + #double)", "(#double - #float)", "(#double * #double + #double)", "(#double / #double)",
            "(#double % #double)", "(#double ** #double)", "(#double / 3)", "(#long * #float)", "(-#double)",
            "double(#int)", "double(#long)", "double(#float)", "double(#string)", "double(string(#double))",
            "DAbs(#double)", "DSqrt(#double)", "DSin(#double)", "DMin(#double, #double)", "DMax(#double, #double)",
            "DClamp(#double, #double, #double)", "DLerp(#double, #double, #double)", "(#&double /= #double)",
        ],
        "int" => &["int(#long)", "int(#long >>> 32)", "int(#double)", "(#&int ^= #int)", "[#int, #int, 3, #byte][#index]"],
        "float" => &["float(#long)", "float(#double)"],
        "byte" => &["byte(#long)"],
        "bool" => &[
            "(#long < #long)", "(#long <= #int)", "(#long > 0)", "(#long >= #long)", "(#long == #long)",
            "(#long != #long)", "(#double < #double)", "(#double <= #long)", "(#double > #double)",
            "(!(#double >= #double))", "(#double == #double)", "(#double != #double)", "(#double ~= #double)",
            "bool(#long)", "bool(#double)",
        ],
        "string" => &[
            "string(#long)", "string(#double)", "ToHex64(#long)", r#"f"{#float}""#, r#"f"{#int:#bits}""#,
            r#"Right(f"{#piece}\t{#piece}", 30)"#, r#"Left(f"{{{#piece}}}é{#piece}{#piece}", 30)"#,
        ],
        _ => &[],
    }
}

/// The keys of a type come from a small set, or from its literals, so that maps stay small and look-ups often hit.
#[rustfmt::skip]
fn parts(word: &str) -> Forms {
    match word {
        "intkey" => &["#index"],
        "longkey" => &["#index", "(#long & 0x100000001)"],
        "stringkey" => {
            &["string(#index)", "\"0\"", "\"é\"", "Left(\"a long key that is in no register\", 30 + #index)"]
        }
        "rotatorkey" => &["rot(0,0,0)", "(rot(0,9000,0) * #index)"],
        // What stands between the braces of an `f"..."` string.
        "piece" => &[
            "#int:#bits", "#long:#bits", "#byte:#bits", "#int:#pad", "#float:#digits", "#double:#digits", "#double",
            "#string", "#string:#pad", "#name:#pad", "#enum:#pad", "#bool:#pad", "#object", "#vector", "#.ints",
        ],
        "pad" => &["1", "7", "<5", ">12", "*^9", "日>3"],
        "bits" => &["x", "04X", "b", "+", "+06", "_<10b"],
        "digits" => &[".0", ".2", "+.3", "09.1", "^12.7", "8"],
        _ => constants::parts(word),
    }
}

#[rustfmt::skip]
const STATEMENTS: Forms = &[
    "#&long = #long;", "#&long = #int;", "#&long += #long;", "#&long *= #long;", "#&long /= #long;", "#&long %= #int;",
    "#&long ^= #same >>> 29;", "#&long &= #long;", "#&long |= #long;", "#&long <<= #int;", "#&long >>= #long;",
    "#&long--;", "#&double = #double;", "#&double = #float;", "#&double += #double;", "#&double *= #long;",
    "#&double %= #double;", "Fold(Hash_long(#long));", "Fold(Hash_double(#double));", "#&int %= #int;", "#&int &= #int;",
    "#&int |= #byte;", "#&int <<= #int;", "#&int >>= #int;", "#&int >>>= #int;", "#&byte ^= #byte;", "#&byte <<= #byte;",
    "#&float %= #float;", "Fold(Hash_string(Right(#.T, 9)));", "{\n#block\n}",
];

/// Here `T` is a map.
#[rustfmt::skip]
pub const MAP_STATEMENTS: Forms = &[
    "#&T[#K] = #V;", "#&T[#K] = #V;", "#&T[#K] = #V;", "#&T[#K] = #same[#K];", "#&V = #.T[#K];", "#&T = #T;",
    "#&T.Remove(#K);", "#&T.Remove(#K);", "Fold(int(#&T.Remove(#K)));", "Fold(int(#.T.Contains(#K)));",
    "if (!#&T.Contains(#K)) #same[#K] = #V;", "#&int += #.T.Length;", "if (#bool) #&T.Length = 0;",
];

const BRANCHES: Forms = &[
    "switch (#long & 0x100000003)\n{\ncase 0:\n#block\nbreak;\ncase 0x100000000:\ncase 2:\n#block\ndefault:\n#block\n}",
];
