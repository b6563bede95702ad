//! The words that have the same [`Name`] in every shader.

use super::Name;

const SLOT_BITS: u32 = 11;
const SLOTS: usize = 1 << SLOT_BITS;
/// No word is put in the table as [`Name::EMPTY`], so that can mark a free slot.
const FREE: u16 = Name::EMPTY.0 as u16;
/// 2^32 over the golden ratio. Multiplying by it spreads any difference into the high bits.
const SPREADER: u32 = 0x9E37_79B1;

/// A hash table that is laid out at compile time, so that constants can be looked up in it.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// By [`Name`].
    pub(super) words: &'static [&'static str],
    /// Indices into `words`. A word whose slot is taken goes in the next free one.
    slots: [u16; SLOTS],
}

impl Vocabulary {
    pub const fn new(words: &'static [&'static str]) -> Self {
        assert!(words[Name::EMPTY.index()].is_empty(), "the first word is the empty one");
        assert!(words.len() < SLOTS / 2, "a fuller table is slow to search");
        let mut vocabulary = Self { words, slots: [FREE; SLOTS] };
        let mut index = 1;
        while index < words.len() {
            let slot = vocabulary.slot_of(words[index].as_bytes());
            assert!(vocabulary.slots[slot] == FREE, "a word is listed twice");
            vocabulary.slots[slot] = index as u16;
            index += 1;
        }
        vocabulary
    }

    #[inline]
    pub const fn find(&self, word: &str) -> Option<Name> {
        if word.is_empty() {
            return None;
        }
        match self.slots[self.slot_of(word.as_bytes())] {
            FREE => None,
            index => Some(Name(index as u32)),
        }
    }

    /// The slot that holds `word`, which is not empty, or the free one where it belongs.
    #[inline]
    const fn slot_of(&self, word: &[u8]) -> usize {
        // No shader adds to this table, so a weak hash of three bytes and the length is safe.
        let length = word.len();
        let sample =
            u32::from_le_bytes([word[0], word[length / 2], word[length - 1], length as u8]);
        let mut slot = (sample.wrapping_mul(SPREADER) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != FREE && !is_same(self.words[self.slots[slot] as usize], word) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}

/// `==`, which a `const fn` cannot use on text.
const fn is_same(known: &str, word: &[u8]) -> bool {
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
