//! The one list of diagnostic codes.

use crate::diagnostic::NameError;
use std::fmt;
use std::str::FromStr;

/// Whether a diagnostic stops a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// No package is made.
    Error,
    /// The code compiles, but probably does not do what was meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

macro_rules! codes {
    ($($severity:ident { $($code:ident $name:literal $label:literal)* })*) => {
        /// The kind of a diagnostic. Its name, such as `unknown_name`, never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = concat!("`", $name, "`: ", $label, ".")] $code,)*)*
        }

        impl Code {
            /// Every code, errors first.
            pub const ALL: &[Code] = &[$($(Code::$code,)*)*];

            /// The name in messages, flags and `usc.toml`.
            pub fn name(self) -> &'static str {
                match self { $($(Code::$code => $name,)*)* }
            }

            /// The severity unless a project denies the code.
            pub fn severity(self) -> Severity {
                match self { $($(Code::$code)|* => Severity::$severity,)* }
            }

            /// The words that go under the source.
            pub(super) fn label(self) -> &'static str {
                match self { $($(Code::$code => $label,)*)* }
            }
        }
    };
}

codes! {
    Error {
        BadDirective "bad_directive" "malformed"
        UnknownMacro "unknown_macro" "not defined"
        MissingInclude "missing_include" "not found"
        BadToken "bad_token" "cannot be read"
        BadLiteral "bad_literal" "in this literal"
        BadConstantKind "bad_constant_kind" "this kind of literal cannot be used"
        Syntax "syntax" "here"
        Misplaced "misplaced" "not allowed here"
        WrongDialect "wrong_dialect" "not in this dialect"
        LimitExceeded "limit_exceeded" "over the limit"
        UnknownParent "unknown_parent" "not found"
        UnknownType "unknown_type" "not a known type"
        UnknownName "unknown_name" "not declared"
        UnknownMember "unknown_member" "no such member"
        Duplicate "duplicate" "declared again"
        Cycle "cycle" "depends on itself"
        BadDeclaration "bad_declaration" "cannot be declared so"
        BadOverride "bad_override" "cannot override"
        IncompleteInterface "incomplete_interface" "promised here"
        TypeMismatch "type_mismatch" "has the wrong type"
        NoOperator "no_operator" "no operator fits"
        BadCast "bad_cast" "cannot be cast"
        ArgumentCount "argument_count" "in this call"
        NotAssignable "not_assignable" "cannot be changed"
        Inaccessible "inaccessible" "not accessible"
        NeedsInstance "needs_instance" "needs an object"
        BadCall "bad_call" "cannot be called here"
        NoEffect "no_effect" "does nothing"
        UnknownAsset "unknown_asset" "not imported"
        BadImport "bad_import" "cannot be imported"
    }
    Warning {
        UnusedLocal "unused_local" "never used"
        UnassignedLocal "unassigned_local" "never assigned"
        UnreachableCode "unreachable_code" "never runs"
        MissingReturn "missing_return" "can end without a value"
        Precedence "precedence" "may not group as it reads"
        MixedEnums "mixed_enums" "of another enum"
        UnknownLabel "unknown_label" "no such label"
        UndeclaredName "undeclared_name" "nothing declares this"
        ForeachCopy "foreach_copy" "changes only a copy"
        OpaqueMap "opaque_map" "only C++ can use this"
        BrokenDependency "broken_dependency" "an error in a dependency"
        EngineRefuses "engine_refuses" "the engine refuses this"
        EngineTrap "engine_trap" "may not give what it reads as"
        Tolerated "tolerated" "only the engine accepts this"
        ShadowedVariable "shadowed_variable" "hides an inherited variable"
        ShadowedLiteral "shadowed_literal" "hides a constant kind"
        StrayBacktick "stray_backtick" "not a macro"
        IntDivision "int_division" "drops its fraction"
        IntOverflow "int_overflow" "does not fit"
        ByteOverflow "byte_overflow" "does not fit"
        DuplicateCase "duplicate_case" "never chosen"
        PackageOrder "package_order" "not built yet"
        FileName "file_name" "differs from the file's name"
        UnknownModifier "unknown_modifier" "ignored"
        MissingBody "missing_body" "expected a statement"
        IgnoredDeclaration "ignored_declaration" "ignored"
        UnknownProperty "unknown_property" "ignored"
        BadDefault "bad_default" "ignored"
        ConfigDefault "config_default" "belongs in a settings file"
        DefaultsLayout "defaults_layout" "on the keyword's line"
        DoubtfulImport "doubtful_import" "may not be what was meant"
        MissingTranslation "missing_translation" "not translated"
        TranslationMismatch "translation_mismatch" "differs from the original"
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Code {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Code, NameError> {
        Code::ALL.iter().copied().find(|code| code.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = super::wording::did_you_mean(name, Code::ALL.iter().map(|code| code.name()));
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            NameError(format!("`{name}` is not a diagnostic code{hint}"))
        })
    }
}
