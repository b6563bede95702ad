//! A run of instructions, as words.

use rspirv::spirv::Op as Opcode;

/// An instruction's first word has its length in the upper half, and its opcode in the lower.
const WORD_COUNT_SHIFT: u32 = 16;

#[derive(Default)]
pub(super) struct Section {
    pub words: Vec<u32>,
    /// The length of its longest instruction, which may be more than the count's 16 bits hold.
    pub longest_instruction: usize,
}

impl Section {
    pub fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), longest_instruction: 0 }
    }

    #[inline]
    pub fn write(&mut self, opcode: Opcode, operands: &[u32]) {
        self.write_all(opcode, operands, &[]);
    }

    /// The same, with the operands in two parts.
    #[inline]
    pub fn write_all(&mut self, opcode: Opcode, first: &[u32], rest: &[u32]) {
        self.begin(opcode, first.len() + rest.len());
        self.words.extend_from_slice(first);
        self.words.extend(rest.iter().copied());
    }

    /// Writes an instruction with a string among its operands.
    pub fn write_text(&mut self, opcode: Opcode, before: &[u32], text: &str, after: &[u32]) {
        let (whole, rest) = text.as_bytes().as_chunks::<4>();
        // The last word is little-endian like the others, and has room for the terminating zero.
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        self.begin(opcode, before.len() + whole.len() + 1 + after.len());
        self.words.extend_from_slice(before);
        self.words.extend(whole.iter().map(|&bytes| u32::from_le_bytes(bytes)));
        self.words.push(last);
        self.words.extend_from_slice(after);
    }

    /// The words of each instruction, with its opcode.
    pub fn instructions(&self) -> impl Iterator<Item = (Opcode, &[u32])> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let &first = rest.first()?;
            // A count that has overflowed leads astray, in a module that is refused for that.
            let (words, after) =
                rest.split_at_checked((first >> WORD_COUNT_SHIFT).max(1) as usize)?;
            rest = after;
            Some((Opcode::from_u32(first & u32::from(u16::MAX))?, words))
        })
    }

    /// Moves another section's instructions to the end of this one.
    pub fn append(&mut self, other: &mut Self) {
        self.words.append(&mut other.words);
        self.longest_instruction = self.longest_instruction.max(other.longest_instruction);
    }

    #[inline]
    fn begin(&mut self, opcode: Opcode, operands: usize) {
        let word_count = operands + 1;
        self.longest_instruction = self.longest_instruction.max(word_count);
        self.words.push((word_count as u32) << WORD_COUNT_SHIFT | opcode as u32);
    }
}
