//! What usc accepts and a real engine's compiler does not, as data. The parser has the forms that it can tell alone.

use super::Dialect::{self, Ue1, Ue2};
use crate::syntax::{Symbol, sym};

macro_rules! refusals {
    ($($refusal:ident [$($dialect:ident)*] $what:literal $help:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Refusal { $($refusal,)* }

        impl Dialect {
            pub(crate) fn refuses(self, refusal: Refusal) -> bool {
                match refusal { $(Refusal::$refusal => matches!(self, $($dialect)|*),)* }
            }
        }

        impl Refusal {
            /// What is refused, and what to write instead.
            pub fn wording(self) -> (&'static str, &'static str) {
                match self { $(Refusal::$refusal => ($what, $help),)* }
            }
        }
    };
}

// UE1's rows are measured. Another dialect is listed where its shipped games never use a form that they would often need.
refusals! {
    ConvertedOperand [Ue1 Ue2] "this, because it first converts the leading operand to the type that is wanted"
        "put the value in a variable first, or do not start with the parentheses"
    ParenthesisedCall [Ue1] "parentheses around a call that has no result" "remove them"
    StackedPrefix [Ue1] "a prefix operator whose operand has an operator too" "put the operand in parentheses"
    NumberAsEnum [Ue1 Ue2] "a number or another enum as a value of an enum" "name the value, or cast to the enum"
    BareEnumValue [Ue1 Ue2] "a bare enum value where no value of that enum is expected"
        "write the enum's name and a dot before it"
    ForeignEnum [Ue1 Ue2] "an enum of another class here" "reach it through an object of that class, as in `Other.EMood.Calm`"
    NeedlessCast [Ue1 Ue2] "a cast to a type that the value already has" "remove the cast"
    BoolAsEnum [Ue1] "a cast from `bool` to an enum" "cast it to `int` first"
    DerivedStructCast [Ue1] "to convert a struct that extends another" "assign it to a variable of the other type first"
    BaseStructAssigned [Ue1] "to assign a struct to one that extends it" "assign the members one by one"
    OutOfOtherType [Ue1 Ue2] "to change a variable whose type is not exactly the parameter's" "use a variable of that type"
    StaticArrayAssigned [Ue1 Ue2] "to assign a whole static array" "copy its elements in a loop"
    ConstBoolSet [Ue1] "to set a `const` variable" "call a function that sets it"
    IteratorVariable [Ue1] "an iterator's variable of this class"
        "it must be of exactly the class that a literal names, or else of the parameter's"
    ExtraArgument [Ue1] "the arguments after this one" "remove them"
    ExtraComma [Ue1] "a comma after the last argument" "remove it"
    SkippedArray [Ue1] "to leave out a dynamic array here" "pass an empty one"
    LargeThroughObject [Ue1 Ue2] "a value of more than 255 bytes after an object and a dot"
        "give that class a function which reads or sets one element"
    ConstOfClass [Ue1 Ue2] "a constant after `const.` or `default.`" "reach it through an object, or repeat its value"
    DefaultOfLocal [Ue1] "`default.` before a name that a local has too" "write `self.default.`, or rename the local"
    CallOnDefaults [Ue1] "a call after `default.`" "write `static.`"
    HiddenName [Ue1] "this name here, because a nearer declaration hides it" "rename one of the two"
    StateFunctionOfSelf [Ue1] "`self.` before a function that only a state has" "leave out `self.`"
    SuperOfState [Ue1] "a state in `Super(...)`" "write `Super.`, or name a class"
    ObjectInStatic [Ue1] "this in a static function" "use `default.` or `static.`"
    LaterBuiltIn [Ue1] "this built-in form, which came with a later engine" "write its value, or `EMood.EnumCount`"
    LaterLibrary [Ue1 Ue2] "this name, which usc's library has and that engine's does not" "declare your own, which takes its place"
    Uncoerced [Ue1] "this argument, since its own version of the function does not convert it" "cast it"
    NoSuchDeclaration [Ue1] "a literal of a function, state or struct that it does not find"
        "write a declared name alone, or a path that starts with its package"
    NoneLiteral [Ue1] "a literal of an object called `None`" "write `None`"
    NamedComponent [Ue1] "a name inside `vect` or `rot`" "write its number"
    NewArguments [Ue1] "this form of `new`" "give an outer object, a name in single quotes and flags, in that order"
    NewAlone [Ue1] "`new` as a statement" "assign the object to a variable"

    CaseOfWiderClass [Ue1] "a `case` that is not of the subject's class" "cast the subject to a wider class"
    BeforeFirstCase [Ue1] "a statement before the first `case`" "it never runs, so remove it"
    LeadingKeyword [Ue1] "a statement that starts with `static.`, or in a `case` with `default.`"
        "leave out `static.`, or write `self.` or `Class.` first"
    KeywordAsName [Ue1] "this name here, which it takes for a keyword" "rename it"
    ContinueInSwitch [Ue1] "`continue` inside a `switch`" "use `break`, or an `if` in place of the `switch`"
    GotoAcrossForEach [Ue1] "a `goto` into or out of a `foreach`" "leave the loop with `break`"
    GotoWithParentheses [Ue1] "parentheses around this label" "remove them"
    GotoBareLabel [Ue1] "a bare label in state code" "write it in quotes, as in `goto 'Begin'`"
    StopInForEach [Ue1] "`stop` inside `foreach`" "leave the loop with `break`"
    DeepNesting [Ue1] "statements that are nested more than 12 deep, or 11 in a state's function"
        "move the inner ones into a function"
    NoBranch [Ue1] "an `if` or `else` with no statement" "add one, or `;`"

    FileName [Ue1 Ue2] "a class whose file has another name" "rename the file"
    Modifier [Ue1] "this modifier here" "remove it, or move it"
    LateDeclaration [Ue1 Ue2] "a variable, struct or enum after a function or a state" "move it up"
    NameTaken [Ue1] "a name that the class already has for something else" "rename one of the two"
    ArrayLength [Ue1] "this length" "write a number from 2 to 16384, or a constant that is declared earlier"
    ConstValue [Ue1] "a constant whose value is not a literal" "write the literal"
    LaterType [Ue1] "a struct or enum before its declaration" "move the declaration up"
    ForeignType [Ue1] "a struct or enum that is declared in another class or inside a struct"
        "write `Class.Type`, and add `dependson(Class)` to this class"
    UnparsedType [Ue1] "a type of a class that it reads later than this one" "add `dependson(Class)` to this class"
    TypeWithPackage [Ue1] "a package before a class here" "write the class alone"
    MissingType [Ue1] "this type, which came with a later engine" "use another"
    UnknownDependency [Ue1] "this, because it needs the name of one class" "write the modifier once for each class"
    Replicated [Ue1] "to replicate this" "list only what this class is the first to declare, and list it once"

    TooManyParameters [Ue1 Ue2] "more than 16 parameters, of which a result is one" "put some in a struct"
    RequiredAfterOptional [Ue1 Ue2] "a required parameter after an `optional` one" "make it `optional` too"
    OutBool [Ue1 Ue2] "an `out` parameter of type `bool`" "use `byte`"
    ScriptedLatent [Ue1] "a `latent` function that is not `native`" "move its statements into state code"
    NotFinal [Ue1] "an operator or a numbered native that is not `final`" "add `final`"
    OperatorForm [Ue1] "an operator with no result, a precedence over 255, or an ancestor's parameters" "change it"
    StaticInState [Ue1] "a static function inside a state" "move it out of the state"
    OverrideDiffers [Ue1] "an override that adds `exec`, `final` or `out`, or has a `byte` for an enum"
        "repeat the original's declaration"
    EngineFunction [Ue1] "this function, because the engine has one of its name that it cannot override" "rename it"
    EarlierLine [Ue1] "the code above, and names this line" "mend the mistake that is reported there"

    ExtendsInOverride [Ue1] "`extends` on a state that an ancestor has too" "remove it"
    LaterState [Ue1] "to extend a state that is declared later" "move that state up"
    Ignored [Ue1] "to ignore this" "ignore only a function that is declared earlier outside states, once, and not here too"
}

/// Whether UE1 takes the first word of a statement for a keyword, whatever has that name.
pub(crate) fn starts_another_form(word: Symbol) -> bool {
    use sym::*;
    #[rustfmt::skip]
    const KEYWORDS: &[Symbol] = &[
        ASSERT, AUTO, BREAK, CASE, CONST, DO, ENUM, EXEC, FINAL, FUNCTION, GOTO, IGNORES, INTRINSIC, ITERATOR, LATENT, LOCAL,
        NATIVE, NEW, OPERATOR, PREOPERATOR, PRIVATE, REPLICATION, RETURN, SIMULATED, SINGULAR, STATE, STOP, STRUCT, SWITCH,
        VAR,
    ];
    KEYWORDS.contains(&word)
}

/// Whether UE1 takes the name of a variable's type for a modifier.
pub(crate) fn is_modifier_before_type(word: &str) -> bool {
    #[rustfmt::skip]
    const MODIFIERS: &[&str] = &[
        "coerce", "config", "const", "editconst", "export", "globalconfig", "input", "intrinsic", "localized", "native",
        "optional", "out", "private", "skip", "transient", "travel",
    ];
    MODIFIERS.iter().any(|modifier| modifier.eq_ignore_ascii_case(word))
}

impl Dialect {
    /// Whether any row applies, so that code is worth searching for them.
    pub(crate) fn has_refusals(self) -> bool {
        matches!(self, Ue1 | Ue2)
    }

    pub(crate) fn is_probe(self, name: &str) -> bool {
        self.generation().probes().chain(["All"]).any(|probe| probe.eq_ignore_ascii_case(name))
    }
}
