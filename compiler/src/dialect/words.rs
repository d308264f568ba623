//! The modifiers that some generation of the engine knows. Most speak only to its editor, network or C++ side.

use rustc_hash::FxHashSet;
use std::sync::LazyLock;

const CLASS: &str =
    "abstract alwaysloaded autocollapsecategories autoexpandcategories cacheexempt classgroup clientonly
    collapsecategories config dependson deprecated dllbind dontautocollapsecategories dontcollapsecategories
    dontsortcategories editinlinenew editoronly exportstructs forcescriptorder guid hidecategories hidedropdown
    implements imports inherits instanced intrinsic localized native nativeonly nativereplication noexport nontransient
    noteditinlinenew notplaceable nousercreate parseconfig perobjectconfig perobjectlocalized placeable runtimestatic
    safereplace showcategories transient";

const STRUCT: &str =
    "atomic atomicwhencooked export immutable immutablewhencooked init long native nativereplication strictconfig
    transient";

const VARIABLE: &str =
    "archetype automated cache config const crosslevelactive crosslevelpassive databinding deprecated
    duplicatetransient edfindable editconst editconstarray editfixedsize edithide editinline editinlinenotify
    editinlineuse editoronly edittextbox export globalconfig init input instanced interp intrinsic localized native
    noclear noduplicate noedsave noexport noimport nontransactional norepnotify notforconsole nowarn private
    privatewrite protected protectedwrite public repnotify repretry serializetext transient travel";

type Words = LazyLock<FxHashSet<&'static str>>;

fn contains(words: &Words, word: &str) -> bool {
    words.contains(word) || words.contains(word.to_ascii_lowercase().as_str())
}

pub fn is_class_modifier(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| CLASS.split_whitespace().collect());
    contains(&WORDS, word)
}

pub fn is_struct_modifier(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| STRUCT.split_whitespace().collect());
    contains(&WORDS, word)
}

pub fn is_variable_modifier(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| VARIABLE.split_whitespace().collect());
    contains(&WORDS, word)
}
