//! The forms that the `usc` dialect adds to those of UE3.

use crate::forms::{Forms, Grammar};
use crate::ue3;

pub const GRAMMAR: Grammar = Grammar {
    literals,
    expressions,
    parts,
    statements: STATEMENTS,
    array_statements: &[],
    branches: BRANCHES,
    logs: &["LogInternal(#long @ #double);"],
    ..ue3::GRAMMAR
};

#[rustfmt::skip]
fn literals(word: &str) -> Forms {
    match word {
        "long" => &[
            "0L", "1L", "(-1L)", "7L", "63L", "64L", "2147483648", "(-2147483649)", "0x100000000", "9007199254740993",
            "0x9E3779B97F4A7C15", "MaxInt64", "0x8000000000000000", "int64(#round)",
        ],
        "double" => &[
            "0.0d", "(-0.0d)", "1.0d", "0.1d", "(-2.75d)", "1.0e-320d", "1.0e308d", "9223372036854775808.0d",
            "(-2147483649.5d)", "(1.0e308d * 9)", "DSqrt(-1)", "double(#round)",
        ],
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
        "int" => &["int(#long)", "int(#long >>> 32)", "int(#double)"],
        "float" => &["float(#long)", "float(#double)"],
        "byte" => &["byte(#long)"],
        "bool" => &[
            "(#long < #long)", "(#long <= #int)", "(#long > 0)", "(#long >= #long)", "(#long == #long)",
            "(#long != #long)", "(#double < #double)", "(#double <= #long)", "(#double > #double)",
            "(!(#double >= #double))", "(#double == #double)", "(#double != #double)", "(#double ~= #double)",
            "bool(#long)", "bool(#double)",
        ],
        "string" => &["string(#long)", "string(#double)", "ToHex64(#long)"],
        _ => &[],
    }
}

/// The keys of a type come from a small set, or from its literals, so that maps stay small and look-ups often hit.
fn parts(word: &str) -> Forms {
    match word {
        "intkey" => &["#index"],
        "longkey" => &["#index", "(#long & 0x100000001)"],
        "stringkey" => {
            &["string(#index)", "\"0\"", "\"é\"", "Left(\"a long key that is in no register\", 30 + #index)"]
        }
        "rotatorkey" => &["rot(0,0,0)", "(rot(0,9000,0) * #index)"],
        _ => &[],
    }
}

#[rustfmt::skip]
const STATEMENTS: Forms = &[
    "#&long = #long;", "#&long = #int;", "#&long += #long;", "#&long *= #long;", "#&long /= #long;", "#&long %= #int;",
    "#&long ^= #same >>> 29;", "#&long &= #long;", "#&long |= #long;", "#&long <<= #int;", "#&long >>= #long;",
    "#&long--;", "#&double = #double;", "#&double = #float;", "#&double += #double;", "#&double *= #long;",
    "#&double %= #double;", "Fold(Hash_long(#long));", "Fold(Hash_double(#double));",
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
