//! Everything on which the generations of UnrealScript differ, as data.

mod library;
mod refusals;
mod words;

use crate::diagnostic::NameError;
pub(crate) use refusals::{Refusal, is_modifier_before_type, starts_another_form};
use std::fmt;
use std::str::FromStr;
use usc_format::package::Generation;
use usc_format::value_text::Escapes;
pub(crate) use words::{is_class_modifier, is_struct_modifier, is_variable_modifier};

/// A generation of UnrealScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Unreal and Unreal Tournament.
    Ue1,
    /// The generation of UT2004 and Killing Floor.
    Ue2,
    /// The generation of UDK, Killing Floor 2 and XCOM 2.
    #[default]
    Ue3,
    /// UE1 with what OldUnreal's patch 227 for Unreal adds to it.
    Unreal227,
    /// For new games: UE3 with what it lacks, and without its traps. No engine compiles it.
    Usc,
}

use Dialect::{Ue1, Ue2, Ue3, Unreal227, Usc};

const ALL: [Dialect; 5] = [Ue1, Ue2, Ue3, Unreal227, Usc];

macro_rules! features {
    ($($feature:ident $description:literal [$($dialect:ident)*])*) => {
        /// Something that only some dialects have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($feature,)* }

        impl Feature {
            /// What it is called, and the dialects that have it with the likeliest last.
            fn row(self) -> (&'static str, &'static [Dialect]) {
                match self { $(Feature::$feature => ($description, &[$($dialect),*]),)* }
            }
        }
    };
}

// A dialect also has the features of its base, so a row that lists UE1 need not list Unreal 227.
// UE1's rules are measured. Where its compiler has a rule that usc's first release did not, the row leaves UE1 out and
// `refusals.rs` warns instead. The rules of the other dialects are inferred from their shipped code and packages.
features! {
    Preprocessor "macros" [Ue3]
    HashInclude "`#include`" [Ue2]
    Conditional "`? :` operator" [Unreal227 Ue3]
    Interfaces "interfaces" [Ue3]
    DefaultArguments "default arguments" [Ue3]
    StructDefaults "`structdefaultproperties`" [Ue3]
    Delegates "delegates" [Ue3 Ue2]
    DelegateTypes "`delegate<>` types" [Ue3]
    ArrayMethods "array methods other than `Insert` and `Remove`" [Ue3]
    ArrayIteration "`foreach` over an array" [Unreal227 Ue3]
    StringToName "cast from `string` to `name`" [Ue3]
    NetworkModifiers "`client` and `server` functions" [Ue3]
    EnumMax "generated `_MAX` values" [Ue3]
    EnumsPrintNames "enums that print by name" [Ue3]
    NewlineEscape "`\\n` in strings" [Ue3]
    SettingsStayOutOfDefaults "rule against defaults for `config` and `localized` variables" [Ue3]
    AssetsHavePackages "rule that an asset is named with its package" [Ue3]
    StrictStaticDelegates "rule against delegates to instance functions in static code" [Ue3]
    ConstArrayContents "rule that the elements of a `const` dynamic array are `const`" [Ue3]
    PrivateStructMembers "private members of structs" [Ue3]
    PrivateFunctions "private functions" [Ue2 Ue3]
    StrictOutOverrides "rule that an override or a delegate keeps each `out`" [Ue3]
    ConstBoolsOfOthers "rule against setting another object's `const bool`" [Ue2 Ue3]
    StrictStructNesting "rule against a struct that holds itself" [Ue3]
    StrictArrayNesting "rule against `array<T> A[N]`, which otherwise means `T A[N]`" [Ue3]
    StrictIgnores "rule that a state ignores only functions that its class has" [Ue3]
    StrictSuper "rule that `Super` names an ancestor" [Ue3]
    StatelessSuper "rule that `Super(Ancestor)` leaves the state" [Ue1]
    SuperInOwnClass "rule that `Super` in a state with no parent means the class's own function" [Ue3]
    IntsWithF "rule that `1f` is an `int`" [Ue2]
    ConvertedParentheses "rule that leading parentheses are converted to the wanted type" [Ue1 Ue2]
    LiteralByte255 "rule that 255 is a `byte` where one is wanted" [Ue3]
    EnumValuesFirst "rule that a value of the wanted enum hides a variable" [Ue1]
    EnumCountIsByte "rule that `EnumCount` is a `byte`" [Ue1]
    Laxity "leniency of UT99's compiler" [Ue1]
    FallingEvaluatesCases "rule that falling into a `case` evaluates its value" [Ue1]
    FirstLexer "numbers that take in the letters after them" [Ue1]
    LengthInArrayType "`array<T, N>`" [Ue1]
    LateLaxity "leniency of XCOM 2's compiler" [Ue3]
    EndlessDo "rule that a `do` with no `until` repeats" [Ue1]
    Extensions "forms of Unreal 227" [Unreal227]
    WideNumbers "`int64` or `double`" [Usc]
    Maps "maps that a script can use" [Usc]
    NestedArrays "arrays of arrays" [Usc]
    InheritedConfig "`config(inherit)`" [Ue3]
    Expands "`expands`" [Ue1]
    ReliableIf "`reliable if` or `unreliable if`" [Ue1 Ue2]
    OpaqueTypes "built-in `pointer` and `button` types" [Ue1 Ue2]
    NoTraps "freedom from the engines' traps" [Usc]
    ScopedLocals "locals that get a value where they are declared" [Usc]
    LocalsInFor "locals in the head of a `for` or `foreach`" [Usc]
    CompoundAssignments "`%=`, `&=`, `|=`, `^=`, `<<=`, `>>=` or `>>>=`" [Usc]
    ConstantExpressions "constant expressions" [Usc]
    NumberedEnums "numbered enum values" [Usc]
    ArrayLiterals "array literals" [Usc]
    StructLiterals "struct literals" [Usc]
    StructFunctions "functions in structs" [Usc]
    FormatStrings "`f\"...\"` strings" [Usc]
    KnownEscapes "`\\t` or `\\u{...}` in strings" [Usc]
    TextOfAnyValue "text for a whole struct or array" [Usc]
}

impl Feature {
    /// What code for an engine can do without a feature of the usc dialect.
    fn workaround(self) -> Option<&'static str> {
        Some(match self {
            Feature::ScopedLocals => "set it in a statement after the `local` lines",
            Feature::LocalsInFor => "declare it at the top of the function",
            Feature::CompoundAssignments => "write it out, as in `X = X | Y`",
            Feature::ConstantExpressions => "write its value",
            Feature::NumberedEnums => "leave the number out, since values count from 0",
            Feature::ArrayLiterals => "set the elements one by one",
            Feature::StructLiterals => "set the members one by one",
            Feature::StructFunctions => "declare it in the class, with the struct as an `out` parameter",
            Feature::FormatStrings => "join the parts with `$` or `@`",
            Feature::KnownEscapes => "write `\\\\` for a backslash, or use `Chr`",
            Feature::TextOfAnyValue => "join its parts with `$` or `@`",
            _ => return None,
        })
    }
}

/// Names from the library of one dialect, whose absence suggests that the code is meant for it.
const TELLTALES: [(&str, Dialect); 7] = [
    ("Log", Ue2),
    ("Warn", Ue2),
    ("Level", Ue2),
    ("pointer", Ue2),
    ("LogInternal", Ue3),
    ("WorldInfo", Ue3),
    ("INDEX_NONE", Ue3),
];

impl Dialect {
    /// The dialect that this one extends. Most are their own.
    pub(crate) fn base(self) -> Dialect {
        match self {
            Unreal227 => Ue1,
            Usc => Ue3,
            Ue1 | Ue2 | Ue3 => self,
        }
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        feature.row().1.iter().any(|&dialect| dialect == self || dialect == self.base())
    }

    /// Whether a real engine compiles it, so that what that one refuses or ignores is worth a warning.
    pub(crate) fn is_of_an_engine(self) -> bool {
        self != Usc
    }

    pub(crate) fn escapes(self) -> Escapes {
        match self {
            _ if self.has(Feature::KnownEscapes) => Escapes::Known,
            _ if self.has(Feature::NewlineEscape) => Escapes::LineBreaks,
            _ => Escapes::Plain,
        }
    }

    /// Whether the rules of its grammar were measured on the real compiler. Those are only held against this dialect.
    pub(crate) fn is_measured(self) -> bool {
        self == Ue1
    }

    /// The message and the hint for a feature that this dialect lacks.
    pub(crate) fn lacks(self, feature: Feature) -> Option<(String, String)> {
        let (description, dialects) = feature.row();
        let other = dialects.last().filter(|_| !self.has(feature))?;
        let hint = feature.workaround().map_or_else(|| other.hint(), |instead| format!("{instead}; {}", other.hint()));
        Some((format!("the {self} dialect has no {description}"), hint))
    }

    /// A hint for an unknown name that another dialect's library has.
    pub(crate) fn hint_for_unknown(self, name: &str) -> Option<String> {
        let (_, other) = TELLTALES.iter().find(|(telltale, _)| telltale.eq_ignore_ascii_case(name))?;
        ((*other == Ue3) != (self.base() == Ue3)).then(|| other.hint())
    }

    fn hint(self) -> String {
        match self {
            Usc => "a new game can have it with `dialect = \"usc\"` in usc.toml".to_owned(),
            _ => format!("if this is {self} code, try `--dialect {}`", self.to_string().to_lowercase()),
        }
    }

    pub(crate) fn generation(self) -> Generation {
        match self {
            Ue1 | Unreal227 => Generation::Ue1,
            Ue2 => Generation::Ue2,
            Ue3 | Usc => Generation::Ue3,
        }
    }

    /// Functions whose result has the class of their first argument, in dialects that cannot say so with `coerce`.
    pub(crate) fn functions_with_coerced_results(self) -> &'static [&'static str] {
        match self {
            Ue1 | Unreal227 => &["Spawn"],
            Ue2 => &["Spawn", "CreateDataObject", "LoadDataObject"],
            Ue3 | Usc => &[],
        }
    }

    /// The classes that the engine defines with no source: the package, name, parent and declarations of each.
    pub(crate) fn sourceless_classes(self) -> impl Iterator<Item = [&'static str; 4]> {
        let tags = [self, self.base()].map(|dialect| dialect.to_string());
        include_str!("sourceless_classes.txt").split('*').skip(1).filter_map(move |entry| {
            let (line, declarations) = entry.split_once('\n')?;
            let mut words = line.split_whitespace();
            let row = [words.next()?, words.next()?, words.next()?, declarations];
            words.any(|dialect| tags.iter().any(|tag| tag == dialect)).then_some(row)
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Ue1 => "UE1",
            Ue2 => "UE2",
            Ue3 => "UE3",
            Unreal227 => "Unreal227",
            Usc => "usc",
        })
    }
}

impl FromStr for Dialect {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Dialect, NameError> {
        let found = ALL.into_iter().find(|dialect| dialect.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| NameError(format!("`{name}` is not a dialect: there are ue1, ue2, ue3, unreal227 and usc")))
    }
}
