//! What GitHub's code scanning knows a line by from one commit to the next: its
//! `primaryLocationLineHash`. The action that uploads a log warns of any value but its own, so this
//! is the same function.

use std::collections::HashMap;
use std::iter;
use std::path::PathBuf;

use crate::project::assembly::Place;

/// How many UTF-16 units are hashed from the start of a line, not counting blanks.
const WINDOW: usize = 100;
const MULTIPLIER: u64 = 37;
/// Follows the text. Zeros fill the rest of a window.
const END_OF_TEXT: u16 = u16::MAX;

/// For each file that has been asked about, the fingerprint of each line.
#[derive(Default)]
pub struct Fingerprints(HashMap<PathBuf, Vec<Fingerprint>>);

struct Fingerprint {
    hash: u64,
    /// Among the file's lines that have this hash, from 1.
    rank: u32,
}

impl Fingerprints {
    /// That of the line where a place starts.
    pub fn of(&mut self, place: &Place) -> String {
        let file = &place.file;
        let lines = self.0.entry(file.identity.clone()).or_insert_with(|| of_lines(&file.content));
        let (line, _) = place.line_and_column();
        let Fingerprint { hash, rank } = lines[line - 1];
        format!("{hash:x}:{rank}")
    }
}

fn of_lines(text: &str) -> Vec<Fingerprint> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    let units: Vec<u16> = text.encode_utf16().chain([END_OF_TEXT]).collect();
    let mut ranks: HashMap<u64, u32> = HashMap::new();
    let mut lines = Vec::new();
    for start in 0..units.len() {
        if start > 0 && units[start - 1] != u16::from(b'\n') {
            continue;
        }
        let mut hash = 0_u64;
        for &unit in units[start..].iter().chain(iter::repeat(&0)).take(WINDOW) {
            hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(unit.into());
        }
        let rank = ranks.entry(hash).or_default();
        *rank += 1;
        lines.push(Fingerprint { hash, rank: *rank });
    }
    lines
}
