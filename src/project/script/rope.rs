//! A string as a script puts it together. It is spelt out only if it may be a shader.

use std::cell::OnceCell;
use std::rc::Rc;

use super::literal::Quoting;
use super::look::{self, Look};
use super::pattern::Pattern;
use super::table::Name;
use crate::Stage;
use crate::project::passage::Origin;

/// Past these, a string is a hole.
pub const MOST_BYTES: usize = 4 << 20;
const MOST_DEPTH: usize = 100;

pub struct Rope {
    pub shape: Shape,
    pub origin: Origin,
    /// About its length, and more than that of any rope inside it.
    pub size: usize,
    depth: usize,
    pub may_be_code: bool,
    /// It starts with text that a mark or a file's name says is GLSL.
    pub is_marked: bool,
    /// By the name of its file or element.
    pub stage: Option<Stage>,
    pub(super) look: OnceCell<Look>,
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
    pub fn parts(&self) -> impl Iterator<Item = &Rc<Rope>> {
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
}
