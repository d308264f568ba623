//! Identifiers and punctuation as small numbers that ignore case.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Threads race to number the symbols, so nothing that is reported or emitted may depend on their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

macro_rules! known_symbols {
    (punctuation { $($mark:ident $text:literal)* } words { $($word:ident)* }) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "each numbers the constant of its name")]
        enum Known { $($mark,)* $($word,)* }

        const KNOWN: &[&str] = &[$($text,)* $(stringify!($word),)*];

        /// The symbols that the compiler itself knows.
        pub mod sym {
            use super::{Known, Symbol};
            $(pub const $mark: Symbol = Symbol(Known::$mark as u32);)*
            $(pub const $word: Symbol = Symbol(Known::$word as u32);)*
        }

        /// The punctuation that `text` starts with, and its length. The list has longer marks before their prefixes.
        pub fn leading_punctuation(text: &[u8]) -> Option<(Symbol, usize)> {
            $(if text.starts_with($text.as_bytes()) {
                return Some((sym::$mark, $text.len()));
            })*
            None
        }
    };
}

known_symbols! {
    punctuation {
        SEMICOLON ";" OPEN_PAREN "(" CLOSE_PAREN ")" COMMA "," DOT "." OPEN_BRACE "{" CLOSE_BRACE "}"
        OPEN_BRACKET "[" CLOSE_BRACKET "]" EQUAL "==" ASSIGN "=" COLON ":" QUESTION "?"
        NOT_EQUAL "!=" NOT "!" AND "&&" BIT_AND_ASSIGN "&=" BIT_AND "&"
        OR "||" BIT_OR_ASSIGN "|=" BIT_OR "|" XOR "^^" BIT_XOR_ASSIGN "^=" BIT_XOR "^"
        INCREMENT "++" PLUS_ASSIGN "+=" PLUS "+" DECREMENT "--" MINUS_ASSIGN "-=" MINUS "-"
        POWER "**" TIMES_ASSIGN "*=" TIMES "*" DIVIDE_ASSIGN "/=" DIVIDE "/" PERCENT_ASSIGN "%=" PERCENT "%"
        SHIFT_LEFT_ASSIGN "<<=" SHIFT_LEFT "<<" LESS_EQUAL "<=" LESS "<"
        SHIFT_RIGHT_UNSIGNED_ASSIGN ">>>=" SHIFT_RIGHT_ASSIGN ">>="
        SHIFT_RIGHT_UNSIGNED ">>>" SHIFT_RIGHT ">>" GREATER_EQUAL ">=" GREATER ">"
        ABOUT_EQUAL "~=" TILDE "~" DOLLAR_ASSIGN "$=" DOLLAR "$" AT_ASSIGN "@=" AT "@" HASH "#" BACKSLASH "\\"
    }
    words {
        ABSTRACT ADD ADDITEM ARRAY ARRAYCOUNT ASSERT AUTO AUTOMATED BOOL BREAK BUTTON BYTE CASE CLASS CLIENT
        COERCE COMPONENT
        CONFIG CONST CONTINUE CPPSTRUCT CPPTEXT DEFAULT DEFAULTPROPERTIES DELEGATE DEMORECORDING DEPENDSON DLLIMPORT DO ELSE
        EMPTY ENUM ENUMCOUNT EVENT EXEC EXPANDS EXTENDS FALSE FINAL FIND FLOAT FOR FOREACH FUNCTION GLOBAL GLOBALCONFIG
        GOTO IF IGNORES IMPLEMENTS IMPORTS INIT INSERT INSERTITEM INSTANCED INT INTERFACE INTRINSIC ITERATOR K2CALL K2OVERRIDE
        K2PURE LATENT LENGTH LOCAL LOCALIZED MAP NAME NAMEOF NATIVE NEW NOEXPORT NOEXPORTHEADER NONE OBJECT OPERATOR
        OPTIONAL OUT OUTER PEROBJECTCONFIG POINTER POSTOPERATOR PREOPERATOR PRIVATE PRIVATEWRITE PROTECTED
        PROTECTEDWRITE PUBLIC REF
        RELIABLE REMOVE REMOVEINDEX REMOVEITEM REPLACE REPLICATION REPNOTIFY RETURN RETURNVALUE ROTATOR SELF SERVER
        SIMULATED SINGULAR SKIP SORT STATE STATIC STOP STRING STRUCT STRUCTCPPTEXT STRUCTDEFAULTPROPERTIES SUPER SWITCH
        ADDUNIQUE ANY ARRAY_INSERT ARRAY_REMOVE ARRAY_SIZE CONSTRUCT CPPBITMASK DWORD INVARIANT ISVALID LAZYARRAY
        RAND RANDOMIZEORDER REMOVEVALUE ROTANG SETSIZE SIZE STATEONLY UINT
        CONTAINS DOUBLE INT64
        TRANSIENT TRUE UNRELIABLE UNTIL VAR VECTOR VIRTUAL WHILE WITHIN
    }
}

impl Symbol {
    /// Whether it is one of [`sym`].
    pub fn is_known(self) -> bool {
        (self.0 as usize) < KNOWN.len()
    }

    /// Whether it is one of the assigning operators that only the usc dialect has.
    pub fn is_compound_assignment(self) -> bool {
        use sym::*;
        let shifts = matches!(self, SHIFT_LEFT_ASSIGN | SHIFT_RIGHT_ASSIGN | SHIFT_RIGHT_UNSIGNED_ASSIGN);
        shifts || matches!(self, PERCENT_ASSIGN | BIT_AND_ASSIGN | BIT_OR_ASSIGN | BIT_XOR_ASSIGN)
    }
}

type Words = IndexSet<Box<str>, FxBuildHasher>;

/// Every symbol of one compilation.
#[derive(Clone)]
pub struct Symbols {
    /// Shared among clones, so that an editor can add to a game's words without copying them.
    settled: Arc<Words>,
    recent: Words,
}

impl Default for Symbols {
    fn default() -> Symbols {
        static WORDS: LazyLock<Arc<Words>> =
            LazyLock::new(|| Arc::new(KNOWN.iter().map(|text| text.to_ascii_lowercase().into()).collect()));
        Symbols { settled: Arc::clone(&WORDS), recent: Words::default() }
    }
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        in_lower_case(text, |word| {
            self.find(word)
                .unwrap_or_else(|| Symbol((self.settled.len() + self.recent.insert_full(word.into()).0) as u32))
        })
    }

    /// The symbol for `text`. Without one, nothing of that name is declared.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        in_lower_case(text, |word| self.find(word))
    }

    fn find(&self, word: &str) -> Option<Symbol> {
        let recent = || Some(self.settled.len() + self.recent.get_index_of(word)?);
        self.settled.get_index_of(word).or_else(recent).map(|index| Symbol(index as u32))
    }

    /// Makes clones cheap.
    pub fn settle(&mut self) {
        Arc::make_mut(&mut self.settled).append(&mut self.recent);
    }

    /// In lower case, each with its symbol.
    #[cfg(feature = "listings")]
    pub fn all(&self) -> impl Iterator<Item = (Symbol, &str)> {
        (0..).map(Symbol).zip(self.settled.iter().chain(&self.recent).map(|word| &**word))
    }

    /// The words since the last [`settle`](Self::settle), in lower case and from first to last.
    pub fn recent(&self) -> impl ExactSizeIterator<Item = &str> {
        self.recent.iter().map(|word| &**word)
    }
}

/// Allocates only for a long text.
fn in_lower_case<T>(text: &str, visit: impl FnOnce(&str) -> T) -> T {
    let mut buffer = [0; 64];
    let Some(bytes) = buffer.get_mut(..text.len()) else { return visit(&text.to_ascii_lowercase()) };
    bytes.copy_from_slice(text.as_bytes());
    buffer = buffer.map(|byte| byte.to_ascii_lowercase());
    visit(str::from_utf8(&buffer[..text.len()]).expect("only ASCII letters have changed"))
}

const SHORT_WORD: usize = 24;
const MASKS: &[u8] = [[u8::MAX; SHORT_WORD], [0; SHORT_WORD]].as_flattened();

/// The bytes of a short word, and then zeros.
type Spelling = (u64, u64, u64);

/// One thread's view of the symbols. It takes the lock only for a spelling that it has not seen.
pub struct Interner<'a> {
    shared: &'a Mutex<Symbols>,
    /// A spelling lies in its key, which saves a cache miss on each word. Longer ones are rare, and take the lock.
    seen: FxHashMap<Spelling, Symbol>,
}

impl<'a> Interner<'a> {
    pub fn new(shared: &'a Mutex<Symbols>) -> Interner<'a> {
        Interner { shared, seen: FxHashMap::default() }
    }

    pub fn intern(&self, text: &str) -> Symbol {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner).intern(text)
    }

    /// The same for a word of a source, in which no byte is zero.
    #[inline(always)]
    pub fn intern_word(&mut self, source: &str, word: Range<usize>) -> Symbol {
        // Reading past the word and masking the rest is far quicker than copying a length that varies.
        let window = source.as_bytes()[word.start..].first_chunk::<SHORT_WORD>();
        let Some(window) = window.filter(|_| word.len() <= SHORT_WORD) else { return self.intern(&source[word]) };
        let masks = &MASKS[SHORT_WORD - word.len()..][..SHORT_WORD];
        let eight = |bytes: &[u8], index: usize| u64::from_ne_bytes(bytes.as_chunks().0[index]);
        let part = |index| eight(window, index) & eight(masks, index);
        let key = (part(0), part(1), part(2));
        self.seen.get(&key).copied().unwrap_or_else(|| self.remember(key, &source[word]))
    }

    #[cold]
    fn remember(&mut self, key: Spelling, word: &str) -> Symbol {
        let symbol = self.intern(word);
        self.seen.insert(key, symbol);
        symbol
    }
}
