//! Interned identifiers.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;

/// An identifier. The words of the [`Vocabulary`] have the lowest ids, the same in every shader,
/// so whatever is known about a name can sit in a vector indexed by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(pub u32);

impl Name {
    /// The name of something anonymous. Every vocabulary starts with it.
    pub const EMPTY: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The words with fixed ids, in a hash table that is laid out at compile time.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    words: &'static [&'static str],
    /// Indices into `words`, by open addressing; 0 marks a free slot.
    slots: [u16; Self::SLOTS],
}

impl Vocabulary {
    const SLOTS: usize = 2048;

    pub const fn new(words: &'static [&'static str]) -> Self {
        assert!(words[0].is_empty() && words.len() < Self::SLOTS / 2);
        let mut vocabulary = Self { words, slots: [0; Self::SLOTS] };
        let mut index = 1;
        while index < words.len() {
            let slot = vocabulary.slot_of(words[index].as_bytes());
            assert!(vocabulary.slots[slot] == 0, "a word is listed twice");
            vocabulary.slots[slot] = index as u16;
            index += 1;
        }
        vocabulary
    }

    pub const fn find(&self, word: &str) -> Option<Name> {
        match self.slots[self.slot_of(word.as_bytes())] {
            0 => None,
            index => Some(Name(index as u32)),
        }
    }

    /// The slot that holds `word`, or the free one where it belongs.
    const fn slot_of(&self, word: &[u8]) -> usize {
        let len = word.len();
        if len == 0 {
            return 0;
        }
        let sample = u32::from_le_bytes([word[0], word[len / 2], word[len - 1], len as u8]);
        let mut slot = (sample.wrapping_mul(0x9E37_79B1) >> 21) as usize;
        while self.slots[slot] != 0 && !same_bytes(self.words[self.slots[slot] as usize], word) {
            slot = (slot + 1) % Self::SLOTS;
        }
        slot
    }
}

const fn same_bytes(known: &str, word: &[u8]) -> bool {
    let known = known.as_bytes();
    if known.len() != word.len() {
        return false;
    }
    let mut at = 0;
    while at < word.len() && known[at] == word[at] {
        at += 1;
    }
    at == word.len()
}

/// The names of one shader.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    /// Every name met so far, the vocabulary's included, so that a repeat costs one look-up.
    seen: HashTable<(Prefix, Name)>,
    hasher: foldhash::fast::RandomState,
    spellings: Spellings,
}

/// A word's first bytes, padded with zeros. For a shorter word it is all that has to be compared.
type Prefix = [u8; PREFIX];
const PREFIX: usize = 16;

#[derive(Clone, Debug)]
struct Spellings {
    vocabulary: &'static Vocabulary,
    /// The names beyond the vocabulary, end to end, and where each of them starts and ends.
    text: String,
    bounds: Vec<u32>,
}

impl Names {
    /// `expected` is a guess at how many distinct names will be interned.
    pub fn new(vocabulary: &'static Vocabulary, expected: usize) -> Self {
        let (text, mut bounds) =
            (String::with_capacity(expected * 12), Vec::with_capacity(expected));
        bounds.push(0);
        let spellings = Spellings { vocabulary, text, bounds };
        Self { seen: HashTable::with_capacity(expected), hasher: Default::default(), spellings }
    }

    #[inline(never)]
    pub fn intern(&mut self, word: &str) -> Name {
        let (mut prefix, shared) = (Prefix::default(), word.len().min(PREFIX));
        prefix[..shared].copy_from_slice(&word.as_bytes()[..shared]);
        let is_same = |seen: &(_, Name)| seen.0 == prefix && self.spellings.of(seen.1) == word;
        match self.seen.find(hash(&self.hasher, prefix, || word), is_same) {
            Some(&(_, name)) => name,
            None => self.insert(prefix, word),
        }
    }

    /// The same for a word of a text, which is quicker: a prefix can be read from there at once.
    #[inline(always)]
    pub fn intern_part(&mut self, text: &str, word: Range<usize>) -> Name {
        let window = text.as_bytes()[word.start..].first_chunk().filter(|_| word.len() < PREFIX);
        let Some(&window) = window else { return self.intern(&text[word]) };
        let prefix = (u128::from_le_bytes(window) & MASKS[word.len()]).to_le_bytes();
        match self.seen.find(hash_short(&self.hasher, prefix), |seen| seen.0 == prefix) {
            Some(&(_, name)) => name,
            None => self.insert(prefix, &text[word]),
        }
    }

    #[inline(never)]
    fn insert(&mut self, prefix: Prefix, word: &str) -> Name {
        let name = self.spellings.vocabulary.find(word).unwrap_or_else(|| {
            self.spellings.text.push_str(word);
            self.spellings.bounds.push(self.spellings.text.len() as u32);
            Name(self.len() as u32 - 1)
        });
        let Self { seen, hasher, spellings } = self;
        let rehash = |&(prefix, name): &_| hash(hasher, prefix, || spellings.of(name));
        seen.insert_unique(hash(hasher, prefix, || word), (prefix, name), rehash);
        name
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.spellings.vocabulary.words.len() + self.spellings.bounds.len() - 1
    }

    /// `false` only if no name beyond the vocabulary has `__` in it.
    pub fn may_have_double_underscore(&self) -> bool {
        self.spellings.text.contains("__")
    }
}

/// By length: the bits of a prefix that a word covers.
static MASKS: [u128; PREFIX] = {
    let (mut masks, mut length) = ([0; PREFIX], 0);
    while length < PREFIX {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

#[inline]
fn hash<'a>(state: &impl BuildHasher, prefix: Prefix, word: impl FnOnce() -> &'a str) -> u64 {
    if prefix[PREFIX - 1] == 0 { hash_short(state, prefix) } else { state.hash_one(word()) }
}

#[inline]
fn hash_short(state: &impl BuildHasher, prefix: Prefix) -> u64 {
    state.hash_one(u128::from_le_bytes(prefix))
}

impl Spellings {
    #[inline]
    fn of(&self, name: Name) -> &str {
        match name.index().checked_sub(self.vocabulary.words.len()) {
            Some(own) => &self.text[self.bounds[own] as usize..self.bounds[own + 1] as usize],
            None => self.vocabulary.words[name.index()],
        }
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        self.spellings.of(name)
    }
}
