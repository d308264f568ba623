//! Constant expressions, in each place that takes one, and a function that tests them against the same code.

use super::WRONG;
use crate::body::Body;
use crate::forms::Forms;
use crate::types::{Declarations, Kind, Signature, Type};
use fastrand::Rng;

/// The constant of each type is called `C_int` and so on.
const TYPES: [&str; 6] = ["int", "long", "float", "double", "bool", "string"];

/// What the first class declares before its structs, and the lines of defaults for that.
pub struct Constants {
    pub members: String,
    pub defaults: String,
}

/// `cint` is a constant expression, which is made of terms, `tint`, which are made of atoms, `aint`.
#[rustfmt::skip]
pub fn parts(word: &str) -> Forms {
    match word {
        "aint" => &["0", "1", "(-1)", "3", "7", "31", "33", "255", "(-40000)", "16777217", "MaxInt", "0x80000000"],
        "along" => &["0L", "5L", "(-1L)", "64L", "4294967296", "MaxInt64", "0x8000000000000000", "9007199254740993"],
        "afloat" => &["0.0", "0.1", "1.5", "(-2.75)", "3.0", "255.9", "1.0e9"],
        "adouble" => &["0.0d", "0.1d", "(-2.5d)", "3.0d", "1.0e19d"],
        "tint" => &[
            "#aint", "(#aint + #aint)", "(#aint * #aint)", "(#aint << #aint)", "(#aint >>> #aint)", "(~#aint)",
            "(-#aint)", "int(#afloat)", "int(#along)", "int(#adouble)", "int(byte(#aint))",
        ],
        "tlong" => &["#along", "(#along * #aint)", "(#along >> #aint)", "(-#along)", "int64(#aint)", "int64(#adouble)"],
        "tfloat" => &["#afloat", "(#afloat * #aint)", "(#afloat - #afloat)", "float(#aint)", "float(#adouble)"],
        "tdouble" => &["#adouble", "(#adouble * #along)", "(#adouble + #aint)", "double(#along)", "double(#afloat)"],
        "cint" => &[
            "#tint - #tint * #tint", "#tint / (#tint | 1)", "#tint % (#tint | 1)", "#tint & #tint ^ #tint",
            "#tint >> #tint", "(#cbool) ? #tint : #tint",
        ],
        "clong" => &[
            "#tlong + #tint * #tlong", "#tlong / (#tlong | 1)", "#tlong % (#tint | 1)", "#tlong << #tint",
            "#tlong >>> #tlong | #tlong", "#tlong ^ #tint",
        ],
        "cfloat" => &["#tfloat + #tfloat * #tfloat", "#tfloat / 7", "#tfloat % 0.7", "#tint - #tfloat"],
        "cdouble" => &["#tdouble - #tdouble * #tdouble", "#tdouble / 7", "#tdouble % 0.7d", "#tlong + #tdouble"],
        "cbool" => &[
            "#tint < #tint", "#tlong >= #tint", "#tfloat > #tint", "#tdouble == #tlong",
            "#tint != #tint && !(#tfloat <= #tfloat)", "#tint > 0 ^^ #tlong > 0",
        ],
        "cstring" => &[r#""n" $ #tint"#, r#""\u{e9}" @ #tlong $ "\t""#, r#"(#cbool) ? "yes" : "no" @ #aint"#],
        _ => &[],
    }
}

pub fn constants(random: &mut Rng, declared: &Declarations) -> Constants {
    let signature = Signature::plain("TestConstants", Kind::StaticFinal);
    let mut body = Body::new(random, declared, &signature, u64::MAX);
    let (mut members, mut defaults, mut tests) = (String::new(), String::new(), String::new());
    for word in TYPES {
        let ty = Type::called(word);
        let [constant, default] = [(); 2].map(|()| body.fill(&format!("#c{word}"), &ty).expect("these forms all fit"));
        members += &format!("const C_{word} = {constant};\nvar {ty} D_{word};\n");
        defaults += &format!("D_{word}={default}\n");
        tests += &format!("Expect(C_{word} == ({constant}));\nExpect(default.D_{word} == ({default}));\n");
    }
    members += &format!(
        "enum EMood {{ MOOD_Calm = C_int & 1, MOOD_Wary, MOOD_Angry = MOOD_Wary + 1 + (C_int >>> 29), MOOD_Asleep }};\n\
         var int Slots[(C_int & 3) + 2];\n\
         static final function Expect(bool bHolds)\n{{\nif (!bHolds) LogInternal(\"{WRONG}\" @ GetScriptTrace());\n}}\n\
         static final function TestConstants()\n{{\n{tests}\
         Expect(ArrayCount(default.Slots) == (C_int & 3) + 2);\n\
         Expect(int(MOOD_Asleep) == (C_int & 1) + 3 + (C_int >>> 29));\n}}"
    );
    Constants { members, defaults }
}
