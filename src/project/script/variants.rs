//! The texts that a rope may be.

use std::sync::Arc;

use super::literal;
use super::look::{self, Look};
use super::pattern::{self, Pattern};
use super::rope::{MOST_BYTES, Rope, Shape};
use super::table::Name;
use crate::preprocess::HOLE;
use crate::project::passage::{Origin, Passage};

/// How many times longer than what is written `replace` may make a text.
const MOST_GROWTH: usize = 64;
/// Conditions give at most this many texts for one string.
const MOST_VARIANTS: usize = 4;
const LONGEST_PATH: usize = 1024;
const LONGEST_FLAG: usize = 256;

/// Conditions and their truth. One that is not listed leaves a hole.
pub type Decisions = Vec<(Name, bool)>;

/// One text that a rope may be.
#[derive(Default)]
pub struct Variant {
    pub passage: Passage,
    pub decisions: Decisions,
    /// The written texts that are in it.
    pub sources: Vec<Source>,
    /// A condition that is not decided takes its longer side, and leaves no hole.
    is_sample: bool,
}

/// Names a written text: by the address of its file, and its offset there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Source(usize, usize);

impl Source {
    pub fn of(origin: &Origin) -> Self {
        Self(Arc::as_ptr(&origin.file).addr(), origin.range.start)
    }
}

impl Rope {
    /// Its one text, if all of that is known.
    pub fn text(&self) -> Option<String> {
        let passage = self.variant(Decisions::new()).passage;
        (!passage.has_holes()).then(|| passage.text().to_owned())
    }

    /// Its text as a path. An unknown start, such as `__dirname`, counts as the script's folder.
    pub fn path(&self) -> Option<String> {
        if self.may_be_code || self.size > LONGEST_PATH {
            return None;
        }
        let passage = self.variant(Decisions::new()).passage;
        let path = match passage.text().strip_prefix(HOLE) {
            Some(rest) => format!("./{rest}"),
            None => passage.text().to_owned(),
        };
        (!path.contains(HOLE)).then_some(path)
    }

    pub fn has_look(&self) -> bool {
        self.look.get().is_some()
    }

    pub fn look(&self) -> Look {
        *self.look.get_or_init(|| {
            let mut sample = Variant { is_sample: true, ..Variant::default() };
            self.spell(&mut sample);
            Look::of(sample.passage.text())
        })
    }

    pub fn variant(&self, decisions: Decisions) -> Variant {
        let mut variant = Variant { decisions, ..Variant::default() };
        self.spell(&mut variant);
        variant
    }

    /// Conditions that stand side by side may depend on each other, so that some of their
    /// combinations never arise. The one that decides most text is tried both ways, and then those
    /// inside its sides. The others leave holes.
    pub fn variants(&self) -> Vec<Variant> {
        let mut settled = Vec::new();
        let mut pending = vec![Decisions::new()];
        while let Some(mut decisions) = pending.pop() {
            let mut open = Vec::new();
            self.open_choices(&decisions, &mut open);
            if open.len() > 1 && open.iter().any(|(other, _)| *other != open[0].0) {
                open.retain(|(_, choice)| !choice.is_flag());
            }
            open.sort_by_key(|(_, choice)| choice.size);
            let has_room = settled.len() + pending.len() + 2 <= MOST_VARIANTS;
            let Some((chosen, _)) = open.pop().filter(|_| has_room) else {
                settled.push(self.variant(decisions));
                continue;
            };
            open.retain(|(other, _)| *other != chosen);
            if !open.is_empty() {
                // With these left open, so is all that the sides hold.
                for truth in [true, false] {
                    let mut decisions = decisions.clone();
                    decisions.push((chosen.clone(), truth));
                    settled.push(self.variant(decisions));
                }
                continue;
            }
            pending.push([&decisions[..], &[(chosen.clone(), false)]].concat());
            decisions.push((chosen.clone(), true));
            pending.push(decisions);
        }
        settled
    }

    fn open_choices<'r>(&'r self, decisions: &Decisions, open: &mut Vec<(&'r Name, &'r Self)>) {
        let Shape::Choice { condition, yes, no } = &self.shape else {
            return self.shape.parts().for_each(|part| part.open_choices(decisions, open));
        };
        match truth(decisions, condition) {
            Some(truth) => if truth { yes } else { no }.open_choices(decisions, open),
            None => open.push((condition, self)),
        }
    }

    /// Whether it is as `fast ? '#define FAST' : ''`, which only `#if` can tell from nothing.
    fn is_flag(&self) -> bool {
        match &self.shape {
            Shape::Choice { yes, no, .. } => yes.is_flag() && no.is_flag(),
            Shape::Printed(text) => text.is_empty(),
            Shape::Written(_) => {
                self.size <= LONGEST_FLAG
                    && self.text().is_some_and(|text| look::has_only_flags(&text))
            }
            _ => false,
        }
    }

    fn spell(&self, out: &mut Variant) {
        let Origin { file, range, .. } = &self.origin;
        match &self.shape {
            Shape::Written(quoting) => {
                out.sources.push(Source::of(&self.origin));
                out.set_hole_apart(&file.content[range.clone()]);
                literal::push(&mut out.passage, file, range.clone(), *quoting);
            }
            Shape::Printed(text) if text.is_empty() => {}
            Shape::Printed(text) => out.passage.push_for(text, self.origin.clone()),
            Shape::Hole => self.spell_hole(out),
            Shape::Joined(parts) => parts.iter().for_each(|part| part.spell(out)),
            // A script chooses between chunks by a library's version, and only one of them exists.
            Shape::Choice { .. } if out.passage.text().ends_with("#include <") => {
                self.spell_hole(out);
            }
            Shape::Choice { condition, yes, no } => {
                let sampled = out.is_sample.then_some(yes.size >= no.size);
                match truth(&out.decisions, condition).or(sampled) {
                    Some(truth) => if truth { yes } else { no }.spell(out),
                    // The review turns such a flag on, and a hole would hide every unknown name.
                    None if self.is_flag() => {}
                    None => self.spell_hole(out),
                }
            }
            Shape::Trimmed { whole, at_start, at_end } => {
                let whole = whole.spell_apart(out);
                let text = whole.text();
                let end = if *at_end { text.trim_end().len() } else { text.len() };
                let start = if *at_start { end - text[..end].trim_start().len() } else { 0 };
                out.passage.push_part(&whole, start..end);
            }
            Shape::Replaced { subject, pattern, replacement } => {
                let sources = out.sources.len();
                match out.replace(subject, pattern, replacement) {
                    Some(replaced) => out.passage.push(&replaced),
                    None => {
                        out.sources.truncate(sources);
                        self.spell_hole(out);
                    }
                }
            }
        }
    }

    fn spell_hole(&self, out: &mut Variant) {
        if !out.passage.text().ends_with(HOLE) {
            out.passage.push_hole(self.origin.clone());
        }
    }

    fn spell_apart(&self, out: &mut Variant) -> Passage {
        let before = std::mem::take(&mut out.passage);
        self.spell(out);
        std::mem::replace(&mut out.passage, before)
    }
}

impl Variant {
    /// A hole is one token with the word that it touches, but in `head + 'void main'` it is whole
    /// statements. `next` is the text to come.
    fn set_hole_apart(&mut self, next: &str) {
        let text = self.passage.text();
        let Some(before) =
            text.strip_suffix(HOLE).map(|before| before.trim_end_matches([' ', '\t']))
        else {
            return;
        };
        let starts_statement = before.is_empty() || before.ends_with(['\n', ';', '{', '}']);
        if !starts_statement
            || !next.starts_with(|first: char| first.is_ascii_alphabetic() || first == '#')
        {
            return;
        }
        let hole = self.passage.part(text.len() - HOLE.len_utf8()..text.len());
        self.passage.push_made_up("\n");
        // It may also be the start of a name, or the `i` of `ivec2`.
        if !look::starts_afresh(next) {
            self.passage.push(&hole);
        }
    }

    fn replace(
        &mut self,
        subject: &Rope,
        pattern: &Pattern,
        replacement: &Rope,
    ) -> Option<Passage> {
        let most = (subject.size + replacement.size).saturating_mul(MOST_GROWTH).min(MOST_BYTES);
        let subject = subject.spell_apart(self);
        let matches = pattern.matches(subject.text())?;
        if matches.is_empty() {
            return Some(subject);
        }
        let replacement = replacement.spell_apart(self);
        let fits =
            pattern::longest_result(subject.text(), matches.len(), replacement.text()) <= most;
        fits.then(|| pattern::replace(&subject, &matches, &replacement))
    }
}

fn truth(decisions: &Decisions, condition: &Name) -> Option<bool> {
    decisions.iter().find(|(decided, _)| decided == condition).map(|&(_, truth)| truth)
}
