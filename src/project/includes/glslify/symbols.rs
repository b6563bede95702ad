//! Gives the names of modules spellings that do not clash.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::project::passage::Passage;

/// What a word stands for.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol {
    pub name: String,
    /// The number of the module that has it. `None` for what keeps its spelling.
    pub module: Option<usize>,
    /// What follows the name in a mapping, such as `.xy`.
    pub selection: String,
}

impl Symbol {
    pub fn byte_count(&self) -> usize {
        self.name.len() + self.selection.len()
    }
}

/// The words of a bundle, by their places in it.
#[derive(Default)]
pub struct Symbols {
    /// Those that stay as they are.
    pub kept: Vec<Range<usize>>,
    pub uses: Vec<(Range<usize>, Symbol)>,
}

impl Symbols {
    /// A name keeps its spelling if nothing else has that, and else gets a number. glslify numbers
    /// every name that has a `_` too.
    pub fn spell(mut self, bundle: Passage) -> Passage {
        let text = bundle.text();
        self.uses.sort_unstable_by_key(|(range, _)| range.start);
        let mut taken: HashSet<_> = self.kept.into_iter().map(|range| &text[range]).collect();
        let mut owners = HashMap::default();
        for (_, Symbol { name, module, .. }) in &self.uses {
            if module.is_none() || owners.entry(name).or_insert(module) != &module {
                taken.insert(name);
            }
        }

        let mut next_numbers = HashMap::default();
        let mut numbered = |name: &str| {
            let stem = name.trim_end_matches('_');
            let number = next_numbers.entry(stem.to_owned()).or_insert(0);
            loop {
                let spelling = format!("{stem}_{number}");
                *number += 1;
                if !taken.contains(spelling.as_str()) {
                    return spelling;
                }
            }
        };
        let mut spellings = HashMap::default();
        let mut edits = Vec::new();
        for (range, Symbol { name, module, selection }) in &self.uses {
            let is_plain =
                module.is_none() || !taken.contains(name.as_str()) && !name.contains('_');
            let choose = || if is_plain { name.clone() } else { numbered(name) };
            let spelling = spellings.entry((name, module)).or_insert_with(choose);
            if text[range.clone()] != *spelling || !selection.is_empty() {
                edits.push((range.clone(), format!("{spelling}{selection}")));
            }
        }
        if edits.is_empty() { bundle } else { bundle.edited(edits) }
    }
}
