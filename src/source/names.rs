//! Interned identifiers.
//!
//! Nearly half of all tokens are words, and nineteen in twenty of those are short. A short word is
//! hashed and compared as two integers, with no look at its spelling. The table is a plain one with
//! chains, since a look-up in it takes half the instructions of one in `hashbrown`.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;

use super::Vocabulary;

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

/// A word's first bytes, padded with zeros. No word has a zero in it, so a word shorter than
/// [`Prefix::BYTES`] shares its prefix with no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prefix {
    // A `u128` would be aligned so as to pad each entry of the table by a third.
    low: u64,
    high: u64,
}

impl Prefix {
    pub const BYTES: usize = 16;

    /// Of the word that takes up the first `length` bytes of `window`, or goes on beyond it.
    #[inline(always)]
    pub fn in_window(window: &[u8; Self::BYTES], length: usize) -> Self {
        let bits = u128::from_le_bytes(*window) & MASKS[length.min(Self::BYTES)];
        Self { low: bits as u64, high: (bits >> u64::BITS) as u64 }
    }

    fn of(word: &str) -> Self {
        let window = word.as_bytes().first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; Self::BYTES];
            padded[..word.len()].copy_from_slice(word.as_bytes());
            padded
        });
        Self::in_window(&window, word.len())
    }

    #[inline(always)]
    fn hash(self, hasher: &RandomState) -> u64 {
        hasher.hash_one(u128::from(self.high) << u64::BITS | u128::from(self.low))
    }
}

/// By a word's length: the bits of its prefix that it covers.
static MASKS: [u128; Prefix::BYTES + 1] = {
    let mut masks = [u128::MAX; Prefix::BYTES + 1];
    let mut length = 0;
    while length < Prefix::BYTES {
        masks[length] = (1 << (length as u32 * u8::BITS)) - 1;
        length += 1;
    }
    masks
};

/// The names of one shader. Index it by a [`Name`] for the spelling.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    /// Every name met so far, the vocabulary's included, so that a repeat costs one look-up.
    entries: Vec<Entry>,
    /// By the low bits of a hash: the latest entry that has them. Its length is a power of two.
    chains: Vec<u32>,
    /// Seeded at random, so that no shader can be written to make its names collide.
    hasher: RandomState,
    spellings: Spellings,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    prefix: Prefix,
    name: Name,
    /// The entry before it in its chain.
    next: u32,
}

/// Beyond every entry, so that one test finds the end of a chain and checks the index.
const END_OF_CHAIN: u32 = u32::MAX;

/// How many times as many chains there are after each growth, which hashes every name again.
const GROWTH: usize = 4;

impl Names {
    /// `expected` is a guess at how many distinct names will be interned.
    pub fn new(vocabulary: &'static Vocabulary, expected: usize) -> Self {
        Self {
            entries: Vec::with_capacity(expected),
            chains: vec![END_OF_CHAIN; expected.next_power_of_two()],
            hasher: RandomState::default(),
            spellings: Spellings::new(vocabulary, expected),
        }
    }

    #[inline(never)]
    pub fn intern(&mut self, word: &str) -> Name {
        let prefix = Prefix::of(word);
        let hash = hash_word(&self.hasher, prefix, word);
        let is_same =
            |entry: &Entry| entry.prefix == prefix && self.spellings.of(entry.name) == word;
        self.find(hash, is_same).unwrap_or_else(|| self.add_hashed(hash, prefix, word))
    }

    /// The name of a word shorter than [`Prefix::BYTES`], if it has been met.
    #[inline(always)]
    pub fn find_short(&self, prefix: Prefix) -> Option<Name> {
        self.find(prefix.hash(&self.hasher), |entry| entry.prefix == prefix)
    }

    /// Interns a word that [`Names::find_short`] has not found.
    #[inline(always)]
    pub fn add_short(&mut self, prefix: Prefix, word: &str) -> Name {
        self.add_hashed(prefix.hash(&self.hasher), prefix, word)
    }

    #[inline(always)]
    fn find(&self, hash: u64, is_same: impl Fn(&Entry) -> bool) -> Option<Name> {
        let mut next = self.chains[self.chain_of(hash)];
        loop {
            let entry = self.entries.get(next as usize)?;
            if is_same(entry) {
                return Some(entry.name);
            }
            next = entry.next;
        }
    }

    #[inline(always)]
    fn add_hashed(&mut self, hash: u64, prefix: Prefix, word: &str) -> Name {
        if self.entries.len() == self.chains.len() {
            self.grow();
        }
        let known = self.spellings.vocabulary.find(word);
        let name = known.unwrap_or_else(|| self.spellings.push(word));
        let next = self.link(hash, self.entries.len());
        self.entries.push(Entry { prefix, name, next });
        name
    }

    /// Puts an entry at the head of its chain, and gives the one that was there.
    #[inline(always)]
    fn link(&mut self, hash: u64, entry: usize) -> u32 {
        let chain = self.chain_of(hash);
        std::mem::replace(&mut self.chains[chain], entry as u32)
    }

    #[inline(always)]
    fn chain_of(&self, hash: u64) -> usize {
        hash as usize & (self.chains.len() - 1)
    }

    #[cold]
    fn grow(&mut self) {
        self.chains = vec![END_OF_CHAIN; self.chains.len() * GROWTH];
        for at in 0..self.entries.len() {
            let Entry { prefix, name, .. } = self.entries[at];
            let hash = hash_word(&self.hasher, prefix, self.spellings.of(name));
            self.entries[at].next = self.link(hash, at);
        }
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    /// The first byte of a name's spelling, for less than the whole spelling costs.
    #[inline]
    pub fn first_byte(&self, name: Name) -> Option<u8> {
        self.spellings.first_byte(name)
    }

    /// `false` only if no name beyond the vocabulary has `__` in it.
    pub fn may_have_double_underscore(&self) -> bool {
        self.spellings.text.contains("__")
    }
}

/// Such names are reserved. A general search takes longer to set up than a name takes to read.
pub(crate) fn has_double_underscore(name: &str) -> bool {
    name.as_bytes().windows(2).any(|pair| pair == b"__")
}

#[inline]
fn hash_word(hasher: &RandomState, prefix: Prefix, word: &str) -> u64 {
    if word.len() < Prefix::BYTES {
        return prefix.hash(hasher);
    }
    let mut state = hasher.build_hasher();
    state.write(word.as_bytes());
    state.finish()
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        self.spellings.of(name)
    }
}

#[derive(Clone, Debug)]
struct Spellings {
    vocabulary: &'static Vocabulary,
    /// The names beyond the vocabulary, end to end.
    text: String,
    /// Where each of those starts, and where the last one ends.
    bounds: Vec<u32>,
}

impl Spellings {
    const USUAL_LENGTH: usize = 12;

    fn new(vocabulary: &'static Vocabulary, expected: usize) -> Self {
        let mut bounds = Vec::with_capacity(expected);
        bounds.push(0);
        Self { vocabulary, text: String::with_capacity(expected * Self::USUAL_LENGTH), bounds }
    }

    fn len(&self) -> usize {
        self.vocabulary.words.len() + self.bounds.len() - 1
    }

    #[inline]
    fn push(&mut self, word: &str) -> Name {
        let name = Name(self.len() as u32);
        self.text.push_str(word);
        self.bounds.push(self.text.len() as u32);
        name
    }

    #[inline]
    fn of(&self, name: Name) -> &str {
        match name.index().checked_sub(self.vocabulary.words.len()) {
            Some(own) => &self.text[self.bounds[own] as usize..self.bounds[own + 1] as usize],
            None => self.vocabulary.words[name.index()],
        }
    }

    #[inline]
    fn first_byte(&self, name: Name) -> Option<u8> {
        match name.index().checked_sub(self.vocabulary.words.len()) {
            Some(own) => self.text.as_bytes().get(self.bounds[own] as usize).copied(),
            None => self.vocabulary.words[name.index()].bytes().next(),
        }
    }
}
