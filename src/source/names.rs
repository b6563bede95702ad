//! Interned identifiers.

use std::hash::BuildHasher;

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
    vocabulary: &'static Vocabulary,
    /// Every name met so far, the vocabulary's included, so that a repeat costs one look-up.
    seen: HashTable<Seen>,
    hasher: foldhash::fast::RandomState,
    /// The spellings in `seen`, end to end.
    text: String,
    /// Where in `text` each name beyond the vocabulary is.
    spellings: Vec<Spelling>,
}

#[derive(Clone, Copy, Debug)]
struct Spelling {
    start: u32,
    end: u32,
}

impl Spelling {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    name: Name,
    spelling: Spelling,
}

impl Names {
    /// `expected` is a guess at how many distinct names will be interned.
    pub fn new(vocabulary: &'static Vocabulary, expected: usize) -> Self {
        Self {
            vocabulary,
            seen: HashTable::with_capacity(expected),
            hasher: Default::default(),
            text: String::with_capacity(expected * 12),
            spellings: Vec::with_capacity(expected),
        }
    }

    #[inline]
    pub fn intern(&mut self, word: &str) -> Name {
        let hash = hash(&self.hasher, word.as_bytes());
        let text = self.text.as_bytes();
        match self.seen.find(hash, |seen| text[seen.spelling.range()] == *word.as_bytes()) {
            Some(seen) => seen.name,
            None => self.insert(hash, word),
        }
    }

    #[inline(never)]
    fn insert(&mut self, word_hash: u64, word: &str) -> Name {
        let start = self.text.len() as u32;
        self.text.push_str(word);
        let spelling = Spelling { start, end: self.text.len() as u32 };
        let name = self.vocabulary.find(word).unwrap_or_else(|| {
            self.spellings.push(spelling);
            Name(self.len() as u32 - 1)
        });
        let rehash = |seen: &Seen| hash(&self.hasher, &self.text.as_bytes()[seen.spelling.range()]);
        self.seen.insert_unique(word_hash, Seen { name, spelling }, rehash);
        name
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.vocabulary.words.len() + self.spellings.len()
    }
}

#[inline]
fn hash(state: &foldhash::fast::RandomState, word: &[u8]) -> u64 {
    use std::hash::Hasher;
    let mut hasher = state.build_hasher();
    hasher.write(word);
    hasher.finish()
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        match name.index().checked_sub(self.vocabulary.words.len()) {
            Some(own) => &self.text[self.spellings[own].range()],
            None => self.vocabulary.words[name.index()],
        }
    }
}
