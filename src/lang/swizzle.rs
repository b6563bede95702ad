//! Swizzles, such as `.zyx` (ESSL 3.00, section 5.5).

use std::fmt::{self, Write};

use super::Type;

#[derive(Clone, Copy)]
struct Letter {
    /// An index into [`Swizzle::LETTER_SETS`].
    set: u8,
    component: u8,
}

/// By byte, so that reading a swizzle takes no search.
static LETTERS: [Option<Letter>; 1 << u8::BITS] = {
    let mut letters = [None; 1 << u8::BITS];
    let mut set = 0;
    while set < Swizzle::LETTER_SETS.len() {
        let mut component = 0;
        while component < Swizzle::LONGEST {
            let byte = Swizzle::LETTER_SETS[set].as_bytes()[component];
            letters[byte as usize] = Some(Letter { set: set as u8, component: component as u8 });
            component += 1;
        }
        set += 1;
    }
    letters
};

/// One to four components of a vector, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Swizzle {
    components: [u8; Self::LONGEST],
    len: u8,
}

impl Swizzle {
    pub const LONGEST: usize = 4;
    /// The names of a vector's components. One swizzle takes all of its letters from one set.
    pub const LETTER_SETS: [&str; 3] = ["xyzw", "rgba", "stpq"];

    /// From up to four component numbers, each below 4.
    pub fn new(picked: impl IntoIterator<Item = u8>) -> Self {
        let mut swizzle = Self { components: [0; Self::LONGEST], len: 0 };
        for (slot, component) in swizzle.components.iter_mut().zip(picked) {
            *slot = component;
            swizzle.len += 1;
        }
        swizzle
    }

    /// What `letters` pick from a vector of `size` components, or what is wrong with them.
    #[inline]
    pub fn parse(letters: &str, size: u8) -> Result<Self, &'static str> {
        const MIXED: &str = "take the letters from one of `xyzw`, `rgba` and `stpq`";
        let mut components = [0; Self::LONGEST];
        let mut first_set = None;
        let mut highest = 0;
        for (at, byte) in letters.bytes().enumerate() {
            let Letter { set, component } = LETTERS[usize::from(byte)].ok_or(MIXED)?;
            if *first_set.get_or_insert(set) != set {
                return Err(MIXED);
            }
            // A long word is read to its end, since a wrong letter says more than its length does.
            components[at % Self::LONGEST] = component;
            highest = highest.max(component);
        }
        if letters.len() > Self::LONGEST {
            return Err("a swizzle has at most four letters");
        }
        if highest >= size {
            return Err("the vector is too short for this");
        }
        Ok(Self { components, len: letters.len() as u8 })
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.len.into()]
    }

    /// This swizzle followed by `outer`, as one.
    pub fn then(self, outer: Self) -> Self {
        Self::new(outer.components().iter().map(|&at| self.components[usize::from(at)]))
    }

    /// Where `component` comes in it.
    pub fn position(self, component: u8) -> Option<usize> {
        self.components().iter().position(|&picked| picked == component)
    }

    /// Whether it is `x`, `xy`, `xyz` or `xyzw`.
    pub fn is_in_order(self) -> bool {
        self.components().iter().copied().eq(0..self.len)
    }

    /// Whether it can pick a `result` from `vector`.
    pub fn fits(self, vector: Type, result: Type) -> bool {
        let is_in_range = self.components().iter().all(|&component| component < vector.rows());
        is_in_range && result == vector.resized(self.len)
    }

    pub fn repeats_a_component(self) -> bool {
        let mut seen = 0_u8;
        for component in self.components() {
            seen |= 1 << component;
        }
        seen.count_ones() < self.len.into()
    }
}

impl fmt::Display for Swizzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &component in self.components() {
            f.write_char(Self::LETTER_SETS[0].as_bytes()[usize::from(component)].into())?;
        }
        Ok(())
    }
}
