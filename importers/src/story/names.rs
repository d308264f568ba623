//! Makes UnrealScript names of those that writers choose.

use std::fmt::Write;

/// The words that would start something else where a label, a state or a class is named. `Begin` is each sheet's top.
const RESERVED: &str = "assert auto begin break case class const continue cppstruct cpptext default defaultproperties \
    delegate do else enum event extends false for foreach function global goto if ignores local new none operator \
    postoperator preoperator replication return self state static stop struct structcpptext structdefaultproperties \
    super switch true until var while";

/// The name of the label, state or class that stands for a label, a sheet or a file.
///
/// A plain word is itself. A name depends on nothing but its own text, so saves that hold it survive edits.
///
/// ```
/// use usc_importers::story::identifier;
///
/// assert_eq!([identifier("Quay"), identifier("Act 1"), identifier("Été")], ["Quay", "Act_1", "_E9_t_E9_"]);
/// ```
pub fn identifier(name: &str) -> String {
    let mut word = String::new();
    for character in name.trim().chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => word.push(character),
            '_' | ' ' => word.push('_'),
            _ => {
                for lower in character.to_lowercase() {
                    _ = write!(word, "_{:X}_", u32::from(lower));
                }
            }
        }
    }
    let is_reserved = RESERVED.split(' ').any(|reserved| reserved.eq_ignore_ascii_case(&word));
    if is_reserved || word.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        word.insert(0, '_');
    }
    word
}
