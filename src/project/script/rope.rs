//! A string as a script puts it together. It is spelt out only if it may be a shader.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::literal::{self, Quoting};
use super::look::{self, Look};
use super::pattern::{self, Pattern};
use super::table::Name;
use crate::Stage;
use crate::preprocess::HOLE;
use crate::project::passage::{Origin, Passage};

/// Past these, a string is a hole.
const MOST_BYTES: usize = 4 << 20;
const MOST_DEPTH: usize = 100;
/// How many times longer than what is written `replace` may make a text.
const MOST_GROWTH: usize = 64;
const LONGEST_PATH: usize = 1024;
/// Conditions give at most this many texts for one string.
const MOST_VARIANTS: usize = 4;

pub struct Rope {
    shape: Shape,
    pub origin: Origin,
    /// About its length, and more than that of any rope inside it.
    pub size: usize,
    depth: usize,
    pub may_be_code: bool,
    /// It starts with text that a mark or a file's name says is GLSL.
    pub is_marked: bool,
    /// By the name of its file or element.
    pub stage: Option<Stage>,
    look: OnceCell<Look>,
}

pub enum Shape {
    /// What is written at the origin.
    Written(Quoting),
    /// A number, for one.
    Printed(String),
    Hole,
    Joined(Vec<Rc<Rope>>),
    /// Conditions that are written alike are taken to have the same truth.
    Choice {
        condition: Name,
        yes: Rc<Rope>,
        no: Rc<Rope>,
    },
    Trimmed {
        whole: Rc<Rope>,
        at_start: bool,
        at_end: bool,
    },
    Replaced {
        subject: Rc<Rope>,
        pattern: Pattern,
        replacement: Rc<Rope>,
    },
}

impl Shape {
    fn parts(&self) -> impl Iterator<Item = &Rc<Rope>> {
        let (first, rest) = match self {
            Self::Written(_) | Self::Printed(_) | Self::Hole => (None, &[][..]),
            Self::Joined(parts) => (None, &parts[..]),
            Self::Trimmed { whole, .. } => (Some(whole), &[][..]),
            Self::Choice { yes: first, no: second, .. }
            | Self::Replaced { subject: first, replacement: second, .. } => {
                (Some(first), std::slice::from_ref(second))
            }
        };
        first.into_iter().chain(rest)
    }
}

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
    pub fn new(shape: Shape, origin: Origin) -> Self {
        let written = match shape {
            Shape::Written(_) => &origin.file.content[origin.range.clone()],
            _ => "",
        };
        let own_size = match &shape {
            Shape::Hole => 0,
            Shape::Printed(text) => text.len() + 1,
            _ => written.len() + 1,
        };
        let size = shape.parts().fold(own_size, |sum, part| sum.saturating_add(part.size.max(1)));
        let depth = shape.parts().map(|part| part.depth + 1).max().unwrap_or(0);
        if depth > MOST_DEPTH || depth > 0 && size > MOST_BYTES {
            return Self::new(Shape::Hole, origin);
        }
        let may_be_code = look::may_be_code(written) || shape.parts().any(|part| part.may_be_code);
        let is_marked = shape.parts().find(|part| part.size > 1).is_some_and(|part| part.is_marked);
        let stage = shape.parts().max_by_key(|part| part.size).and_then(|part| part.stage);
        Self { shape, origin, size, depth, may_be_code, is_marked, stage, look: OnceCell::new() }
    }

    pub fn marked_if(mut self, is_marked: bool) -> Self {
        self.is_marked |= is_marked;
        self.may_be_code |= is_marked;
        self
    }

    pub fn is_empty(&self) -> bool {
        match &self.shape {
            Shape::Written(_) | Shape::Printed(_) => self.size == 1,
            _ => false,
        }
    }

    /// Whether it is a file that a script names, with nothing done to it.
    pub fn is_file(&self) -> bool {
        matches!(self.shape, Shape::Written(Quoting::Verbatim))
    }

    /// Whether it, or a rope inside it, passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Rope) -> bool) -> bool {
        test(self) || self.shape.parts().any(|part| part.any(test))
    }

    pub fn has_hole(&self) -> bool {
        self.any(&mut |part| matches!(part.shape, Shape::Hole))
    }

    /// Its text in the file, unless it is made of others.
    pub fn written(&self) -> Option<&str> {
        let Origin { file, range, .. } = &self.origin;
        matches!(self.shape, Shape::Written(_)).then(|| &file.content[range.clone()])
    }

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
            open.sort_by_key(|&(_, size)| size);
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

    fn open_choices<'r>(&'r self, decisions: &Decisions, open: &mut Vec<(&'r Name, usize)>) {
        let Shape::Choice { condition, yes, no } = &self.shape else {
            return self.shape.parts().for_each(|part| part.open_choices(decisions, open));
        };
        match truth(decisions, condition) {
            Some(truth) => if truth { yes } else { no }.open_choices(decisions, open),
            None => open.push((condition, self.size)),
        }
    }

    fn spell(&self, out: &mut Variant) {
        let Origin { file, range, .. } = &self.origin;
        match &self.shape {
            Shape::Written(quoting) => {
                out.sources.push(Source::of(&self.origin));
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
