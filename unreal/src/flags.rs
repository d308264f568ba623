//! The bits of each kind of declaration, and the modifiers that set them.

use crate::engine::Engine::{self, Ue1, Ue2, Ue3};

/// A word, the bits that it sets, and the engines in which it does.
pub type Modifier<Bits> = (&'static str, Bits, &'static [Engine]);

const ANY: &[Engine] = &Engine::ALL;

/// The bits that a word sets. One that means nothing to the engine, or that sets none, gives zero.
pub fn of_word<Bits: Copy + Default>(table: &[Modifier<Bits>], word: &str, engine: Engine) -> Bits {
    let row = table.iter().find(|(own, _, engines)| own.eq_ignore_ascii_case(word) && engines.contains(&engine));
    row.map_or(Bits::default(), |&(_, bits, _)| bits)
}

/// Words that set as many of the bits as words can. Of two that set the same, the first in the table is taken.
pub(crate) fn words<Bits: Copy + Into<u64>>(table: &[Modifier<Bits>], flags: Bits, engine: Engine) -> String {
    let (flags, mut done, mut words) = (flags.into(), 0, String::new());
    for &(word, bits, engines) in table {
        let bits = bits.into();
        if engines.contains(&engine) && flags & bits == bits && done & bits != bits {
            done |= bits;
            words += word;
            words.push(' ');
        }
    }
    words
}

pub mod package {
    pub const ALLOW_DOWNLOAD: u32 = 0x1;
    pub const CLIENT_OPTIONAL: u32 = 0x2;
    pub const SERVER_SIDE_ONLY: u32 = 0x4;
    /// Only in UE3.
    pub const COOKED: u32 = 0x8;
    pub const CONTAINS_SCRIPT: u32 = 0x20_0000;
    pub const COMPRESSED: u32 = 0x200_0000;
}

/// UE3 has the older bits in the upper half of 64. Here the halves are swapped, so that a bit means the same in all.
pub mod object {
    use super::Engine;

    pub const PUBLIC: u64 = 0x4;
    pub const PRIVATE: u64 = 0x80;
    pub const PER_OBJECT_LOCALIZED: u64 = 0x100;
    pub const LOAD_FOR_EDIT: u64 = 0x4_0000;
    pub const LOAD_EVERYWHERE: u64 = 0x7_0000;
    pub const STANDALONE: u64 = 0x8_0000;
    pub const EDITOR_ONLY: u64 = 0x30_0000 | LOAD_FOR_EDIT;
    pub const HAS_STACK: u64 = 0x200_0000;
    pub const NATIVE: u64 = 0x400_0000;
    pub const CLASS_DEFAULTS: u64 = 0x200 << 32;

    /// The bit of a `protected` variable.
    pub fn protected(engine: Engine) -> u64 {
        match engine {
            Engine::Ue1 => 0,
            Engine::Ue2 => 0x800,
            Engine::Ue3 => 0x100 << 32,
        }
    }
}

pub mod class {
    use super::*;

    pub const COMPILED: u32 = 0x2 | 0x10;
    pub const CONFIG: u32 = 0x4;
    pub const TRANSIENT: u32 = 0x8;
    pub const LOCALIZED: u32 = 0x20;
    pub const PLACEABLE: u32 = 0x200;
    pub const PER_OBJECT_CONFIG: u32 = 0x400;
    pub const EDIT_INLINE_NEW: u32 = 0x1000;
    pub const COLLAPSE_CATEGORIES: u32 = 0x2000;
    pub const INTERFACE: u32 = 0x4000;
    pub const INSTANCED: u32 = 0x20_0000;
    pub const HAS_COMPONENTS: u32 = 0x80_0000;
    /// UT2004 lists the class in its menus' cache, since it has a `cache` variable.
    pub const CACHED: u32 = 0x200_0000;
    pub const PER_OBJECT_LOCALIZED: u32 = 0x4000_0000;
    pub const HAS_CROSS_LEVEL_REFERENCES: u32 = 0x8000_0000;

    pub const MODIFIERS: &[Modifier<u32>] = &[
        ("abstract", 0x1, ANY),
        ("transient", TRANSIENT, ANY),
        ("safereplace", 0x40, &[Ue1, Ue2]),
        ("native", 0x80, &[Ue3]),
        ("noexport", 0x100, ANY),
        ("nousercreate", 0x200, &[Ue1]),
        ("placeable", PLACEABLE, &[Ue2, Ue3]),
        ("perobjectconfig", PER_OBJECT_CONFIG, ANY),
        ("nativereplication", 0x800, ANY),
        ("editinlinenew", EDIT_INLINE_NEW, &[Ue2, Ue3]),
        ("collapsecategories", COLLAPSE_CATEGORIES, &[Ue2, Ue3]),
        ("exportstructs", 0x4000, &[Ue2]),
        ("instanced", INSTANCED | EDIT_INLINE_NEW, &[Ue2]),
        ("hidedropdown", 0x40_0000, &[Ue2]),
        ("cacheexempt", 0x80_0000, &[Ue2]),
        ("parseconfig", 0x100_0000, &[Ue2]),
        ("deprecated", 0x200_0000, &[Ue3]),
        ("hidedropdown", 0x400_0000, &[Ue3]),
        ("nativeonly", 0x2000_0000, &[Ue3]),
        ("perobjectlocalized", PER_OBJECT_LOCALIZED, &[Ue3]),
    ];

    /// The modifiers that clear inherited bits.
    pub const OPPOSITES: &[Modifier<u32>] = &[
        ("nontransient", TRANSIENT, &[Ue3]),
        ("notplaceable", PLACEABLE, &[Ue2, Ue3]),
        ("noteditinlinenew", EDIT_INLINE_NEW, &[Ue2, Ue3]),
        ("dontcollapsecategories", COLLAPSE_CATEGORIES, &[Ue2, Ue3]),
    ];

    /// The bits that a class takes from its parent.
    pub fn inherited(engine: Engine) -> u32 {
        let common = CONFIG | TRANSIENT | LOCALIZED | 0x40 | PER_OBJECT_CONFIG;
        let later = common | PLACEABLE | EDIT_INLINE_NEW | COLLAPSE_CATEGORIES | INSTANCED;
        match engine {
            Ue1 => common,
            Ue2 => later | CACHED,
            Ue3 => later | HAS_COMPONENTS | 0x200_0000 | PER_OBJECT_LOCALIZED | HAS_CROSS_LEVEL_REFERENCES,
        }
    }
}

pub mod structure {
    use super::*;

    pub const HAS_COMPONENTS: u32 = 0x4;
    pub const TRANSIENT: u32 = 0x8;
    pub const ATOMIC: u32 = 0x10;
    pub const IMMUTABLE: u32 = 0x20;
    pub const IMMUTABLE_WHEN_COOKED: u32 = 0x80;

    pub const MODIFIERS: &[Modifier<u32>] = &[
        ("native", 0x1, &[Ue2, Ue3]),
        ("export", 0x2, &[Ue2, Ue3]),
        ("long", 0x4, &[Ue2]),
        ("init", 0x8, &[Ue2]),
        ("transient", TRANSIENT, &[Ue3]),
        ("immutable", IMMUTABLE | ATOMIC, &[Ue3]),
        ("atomic", ATOMIC, &[Ue3]),
        ("strictconfig", 0x40, &[Ue3]),
        ("immutablewhencooked", IMMUTABLE_WHEN_COOKED | 0x100, &[Ue3]),
        ("atomicwhencooked", 0x100, &[Ue3]),
    ];
}

pub mod state {
    pub const EDITABLE: u32 = 0x1;
    pub const AUTO: u32 = 0x2;
    pub const SIMULATED: u32 = 0x4;
    pub const HAS_LOCALS: u32 = 0x8;
}

pub mod function {
    use super::*;

    pub const FINAL: u32 = 0x1;
    pub const DEFINED: u32 = 0x2;
    pub const PREFIX: u32 = 0x10;
    pub const NET: u32 = 0x40;
    pub const RELIABLE: u32 = 0x80;
    pub const SIMULATED: u32 = 0x100;
    pub const EXEC: u32 = 0x200;
    pub const NATIVE: u32 = 0x400;
    pub const EVENT: u32 = 0x800;
    pub const OPERATOR: u32 = 0x1000;
    pub const STATIC: u32 = 0x2000;
    pub const HAS_OPTIONAL_PARAMETERS: u32 = 0x4000;
    pub const PUBLIC: u32 = 0x2_0000;
    pub const PRIVATE: u32 = 0x4_0000;
    pub const PROTECTED: u32 = 0x8_0000;
    pub const DELEGATE: u32 = 0x10_0000;
    pub const SERVER: u32 = 0x20_0000;
    pub const HAS_OUT_PARAMETERS: u32 = 0x40_0000;
    pub const HAS_STRUCT_DEFAULTS: u32 = 0x80_0000;
    pub const CLIENT: u32 = 0x100_0000;

    /// Those before the word that says what is declared.
    pub const MODIFIERS: &[Modifier<u32>] = &[
        ("private", PRIVATE, &[Ue2]),
        ("private", PRIVATE | FINAL, &[Ue3]),
        ("protected", PROTECTED, &[Ue2, Ue3]),
        ("final", FINAL, ANY),
        ("iterator", 0x4, ANY),
        ("latent", 0x8, ANY),
        ("singular", 0x20, ANY),
        ("reliable", RELIABLE, &[Ue3]),
        ("server", SERVER | NET, &[Ue3]),
        ("client", CLIENT | NET | SIMULATED, &[Ue3]),
        ("demorecording", NET, &[Ue3]),
        ("simulated", SIMULATED, ANY),
        ("exec", EXEC, ANY),
        ("native", NATIVE, ANY),
        ("intrinsic", NATIVE, ANY),
        ("static", STATIC, ANY),
        ("dllimport", 0x200_0000, &[Ue3]),
    ];

    pub const KINDS: &[Modifier<u32>] = &[
        ("event", EVENT, ANY),
        ("delegate", DELEGATE, &[Ue2, Ue3]),
        ("operator", OPERATOR, ANY),
        ("postoperator", OPERATOR, ANY),
        ("preoperator", OPERATOR | PREFIX, ANY),
    ];

    /// The further bits that the empty function of an `ignores` takes from the one that it stands for.
    pub fn kept_by_stand_in(engine: Engine) -> u32 {
        let visibility = PUBLIC | PRIVATE | PROTECTED;
        match engine {
            Ue1 => EXEC | STATIC,
            Ue2 => EXEC | STATIC | visibility,
            Ue3 => EXEC | STATIC | visibility | HAS_OPTIONAL_PARAMETERS | HAS_OUT_PARAMETERS,
        }
    }

    /// The bits that a function takes from the one that it overrides.
    pub fn inherited(engine: Engine) -> u32 {
        match engine {
            Ue1 | Ue2 => NET | RELIABLE,
            Ue3 => NET | RELIABLE | SERVER | CLIENT,
        }
    }
}

pub mod property {
    use super::*;

    pub const EDITABLE: u64 = 0x1;
    pub const CONST: u64 = 0x2;
    pub const EXPORT: u64 = 0x8;
    pub const OPTIONAL: u64 = 0x10;
    pub const NET: u64 = 0x20;
    pub const PARAMETER: u64 = 0x80;
    pub const OUT: u64 = 0x100;
    pub const SKIP: u64 = 0x200;
    pub const RESULT: u64 = 0x400;
    pub const COERCE: u64 = 0x800;
    pub const NATIVE: u64 = 0x1000;
    pub const TRANSIENT: u64 = 0x2000;
    pub const CONFIG: u64 = 0x4000;
    pub const LOCALIZED: u64 = 0x8000;
    pub const EDIT_CONST: u64 = 0x2_0000;
    pub const COMPONENT: u64 = 0x8_0000;
    pub const INIT: u64 = 0x10_0000;
    /// Its value owns memory, as a string does.
    pub const NEEDS_CONSTRUCTOR: u64 = 0x40_0000;
    pub const NO_EXPORT: u64 = 0x80_0000;
    /// This and the next are only in UE2.
    pub const CACHE: u64 = 0x100_0000;
    pub const HAS_TOOLTIP: u64 = 0x200_0000;
    pub const EDIT_INLINE: u64 = 0x400_0000;
    pub const DEPRECATED: u64 = 0x2000_0000;
    pub const EDITOR_ONLY: u64 = 1 << 35;
    pub const CROSS_LEVEL: u64 = 3 << 44;

    /// Those of parameters are among them.
    pub const MODIFIERS: &[Modifier<u64>] = &[
        ("optional", OPTIONAL, ANY),
        ("localized", LOCALIZED, &[Ue1, Ue2]),
        ("localized", LOCALIZED | CONST, &[Ue3]),
        ("const", CONST, ANY),
        ("out", OUT, ANY),
        ("skip", SKIP, ANY),
        ("coerce", COERCE, ANY),
        ("input", 0x4, ANY),
        ("automated", 0xC000_0000 | EDIT_INLINE | NEEDS_CONSTRUCTOR | EDITABLE, &[Ue2]),
        ("instanced", EDIT_INLINE | EXPORT, &[Ue3]),
        ("export", EXPORT, ANY),
        ("editconstarray", 0x40, &[Ue2]),
        ("editfixedsize", 0x40, &[Ue3]),
        ("native", NATIVE, ANY),
        ("intrinsic", NATIVE, ANY),
        ("transient", TRANSIENT, ANY),
        ("globalconfig", 0x4_0000 | CONFIG, ANY),
        ("config", CONFIG, ANY),
        ("travel", 0x1_0000, &[Ue1, Ue2]),
        ("editconst", EDIT_CONST, ANY),
        ("init", INIT, &[Ue3]),
        ("duplicatetransient", 0x20_0000, &[Ue3]),
        ("noexport", NO_EXPORT, &[Ue2, Ue3]),
        ("cache", CACHE, &[Ue2]),
        ("noimport", 0x100_0000, &[Ue3]),
        ("noclear", 0x200_0000, &[Ue3]),
        ("editinlineuse", 0x1000_0000 | EDIT_INLINE, &[Ue2, Ue3]),
        ("editinlinenotify", 0x4000_0000 | EDIT_INLINE, &[Ue2]),
        ("editinline", EDIT_INLINE, &[Ue2, Ue3]),
        ("edfindable", 0x800_0000, &[Ue2]),
        ("deprecated", DEPRECATED, &[Ue2, Ue3]),
        ("databinding", 0x4000_0000, &[Ue3]),
        ("serializetext", 0x8000_0000, &[Ue3]),
        ("repnotify", 1 << 32, &[Ue3]),
        ("interp", 1 << 33 | EDITABLE, &[Ue3]),
        ("nontransactional", 1 << 34, &[Ue3]),
        ("editoronly", EDITOR_ONLY, &[Ue3]),
        ("notforconsole", 1 << 36, &[Ue3]),
        ("repretry", 1 << 37, &[Ue3]),
        ("privatewrite", 1 << 38, &[Ue3]),
        ("protectedwrite", 1 << 39, &[Ue3]),
        ("archetype", 1 << 40, &[Ue3]),
        ("edithide", 1 << 41, &[Ue3]),
        ("edittextbox", 1 << 42, &[Ue3]),
        ("crosslevelpassive", 1 << 44, &[Ue3]),
        ("crosslevelactive", 1 << 45, &[Ue3]),
    ];

    /// A variable with any of these bits has no default in a package.
    pub fn unsaved(engine: Engine) -> u64 {
        match engine {
            Ue1 | Ue2 => NATIVE | TRANSIENT,
            Ue3 => NATIVE | DEPRECATED,
        }
    }

    /// The bits that the elements of a dynamic array take from it.
    pub fn of_elements(engine: Engine) -> u64 {
        let later = EXPORT | EDIT_INLINE | 0x1000_0000 | LOCALIZED | EDIT_CONST;
        match engine {
            Ue1 => 0,
            Ue2 => later | CACHE | 0x4000_0000,
            Ue3 => later | COMPONENT | CONFIG | DEPRECATED | EDITOR_ONLY | INIT | CROSS_LEVEL | 1 << 36,
        }
    }
}
