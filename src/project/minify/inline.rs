//! Writes out the files that a text includes, in every `#if` group. A library's chunks stay as
//! directives, since the library looks for those.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;

use crate::lang::limits::SOURCE_BYTES;
use crate::preprocess::lexemes;
use crate::project::Project;
use crate::project::fault::Fault;
use crate::project::files::{Text, directives};
use crate::project::includes::{self, Found};
use crate::project::passage::Passage;
use crate::project::review::Prospects;
use crate::project::snippet::Snippet;

const DEEPEST: usize = 200;
/// How often a file with no guard of its own is written within itself.
const MOST_REENTRIES: usize = 1;

/// How a file that is wanted once has been written.
#[derive(Clone, Copy)]
enum Written {
    InEveryBuild,
    /// Under a guard with this number.
    Guarded(usize),
}

struct Inliner<'a> {
    project: &'a Project,
    prospects: &'a Prospects<'a>,
    text: String,
    /// The identities of the files that are being written.
    open: Vec<PathBuf>,
    once: HashMap<PathBuf, Written>,
    open_groups: usize,
    bytes_read: usize,
}

pub fn with_includes(
    project: &Project,
    prospects: &Prospects<'_>,
    snippet: &Snippet,
) -> Result<String, Fault> {
    // A module of glslify is of use only to that tool, which needs its pragmas.
    let own = snippet.passage.text();
    let exports = |range| words(&own[range]).starts_with(&["pragma", "glslify", ":", "export"]);
    if directives(own).into_iter().any(exports) {
        return Ok(own.to_owned());
    }
    let mut inliner = Inliner {
        project,
        prospects,
        text: String::new(),
        open: Vec::new(),
        once: HashMap::default(),
        open_groups: 0,
        bytes_read: 0,
    };
    match inliner.write(&snippet.file, snippet.passage.clone()) {
        Some(()) => Ok(inliner.text),
        None => Err(Fault::cannot("minify", snippet.file.path.display(), "it includes too much")),
    }
}

impl Inliner<'_> {
    fn write(&mut self, file: &Arc<Text>, passage: Passage) -> Option<()> {
        let passage = includes::bundle(self.project, &self.prospects.settings, passage).passage;
        let text = passage.text();
        self.bytes_read += text.len();
        if self.bytes_read > SOURCE_BYTES || self.open.len() >= DEEPEST {
            return None;
        }
        self.open.push(file.identity.clone());
        let mut copied = 0;
        for range in directives(text) {
            let directive = &text[range.clone()];
            let included = match words(directive)[..] {
                ["if" | "ifdef" | "ifndef", ..] => {
                    self.open_groups += 1;
                    continue;
                }
                ["endif", ..] => {
                    self.open_groups = self.open_groups.saturating_sub(1);
                    continue;
                }
                ["pragma", "once"] => None,
                ["include", ..] if !self.is_chunk(directive) => {
                    let includer =
                        passage.origin(range.clone()).map_or(file.clone(), |site| site.file);
                    match includes::find(
                        self.project,
                        &self.prospects.settings,
                        &includer,
                        directive,
                    ) {
                        Found::File { file, is_once } => Some((file, is_once)),
                        Found::Unseen(_) | Found::Failure(_) => continue,
                    }
                }
                _ => continue,
            };
            self.text += &text[copied..range.start];
            copied = range.end;
            if let Some((file, is_once)) = included {
                self.include(&file, is_once)?;
            }
        }
        self.text += &text[copied..];
        self.open.pop();
        Some(())
    }

    fn is_chunk(&self, directive: &str) -> bool {
        let mut rules = self.prospects.libraries.iter().flat_map(|library| &library.chunks);
        rules.any(|rule| rule.pattern.is_in(directive))
    }

    fn include(&mut self, file: &Arc<Text>, is_once: bool) -> Option<()> {
        let passage = self.prospects.text_of(file)?;
        let says_once = |range| words(&passage.text()[range]) == ["pragma", "once"];
        let is_once = is_once || directives(passage.text()).into_iter().any(says_once);
        // In a valid shader, a guard ends each cycle, but it may be another file's.
        let entries = self.open.iter().filter(|&open| *open == file.identity).count();
        if entries > MOST_REENTRIES || entries > 0 && (is_once || is_one_group(passage.text())) {
            return Some(());
        }
        let mut guard = None;
        if is_once {
            let next = self.once.len();
            guard = match self.once.get(&file.identity) {
                Some(Written::InEveryBuild) => return Some(()),
                Some(&Written::Guarded(number)) => Some(number),
                None => (self.open_groups > 0).then_some(next),
            };
            self.once.insert(
                file.identity.clone(),
                guard.map_or(Written::InEveryBuild, Written::Guarded),
            );
        }
        if let Some(number) = guard {
            let name = includes::guard_name(number, passage.text());
            let _ = write!(self.text, "#ifndef {name}\n#define {name}\n");
        }
        self.open_groups += usize::from(guard.is_some());
        self.write(file, passage)?;
        self.open_groups = self.open_groups.saturating_sub(usize::from(guard.is_some()));
        // The first line end may only finish a backslash.
        self.text += if guard.is_some() { "\n\n#endif" } else { "\n\n" };
        Some(())
    }
}

/// Whether all of it is in one `#if` group, as under a guard.
fn is_one_group(text: &str) -> bool {
    let mut depth = 0;
    for range in directives(text) {
        match words(&text[range.clone()])[..] {
            ["if" | "ifdef" | "ifndef", ..] => {
                if depth == 0 && !lexemes(&text[..range.start]).is_empty() {
                    return false;
                }
                depth += 1;
            }
            ["elif" | "else", ..] if depth == 1 => return false,
            ["endif", ..] if depth == 1 => return lexemes(&text[range.end..]).is_empty(),
            ["endif", ..] => depth -= 1,
            _ => {}
        }
    }
    false
}

/// The tokens after the `#`.
fn words(directive: &str) -> Vec<&str> {
    lexemes(directive).into_iter().skip(1).map(|lexeme| &directive[lexeme.range]).collect()
}
