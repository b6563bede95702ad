//! What the bundler's plug-in does to a shader file. It exports this text, and this text is checked.
//!
//! It goes by vite-plugin-glsl, which knows no preprocessor: it drops comments, puts a file in place
//! of each include in whatever `#if` group, and trims each file.

mod comments;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use regex::bytes::Regex;

use self::comments::without_comments;
use super::guard_name;
use crate::lang::limits::SOURCE_BYTES;
use crate::preprocess::HOLE;
use crate::project::Project;
use crate::project::files::{Language, Text, directives, mentions};
use crate::project::passage::{Origin, Passage};
use crate::project::settings::{Plugin, Settings};

const DEEPEST: usize = 200;
const MOST_FILES: usize = 50_000;
/// What follows a keyword: a name in either kind of quotes, or in none.
const NAME: &str = r#"(?:[ \t]*"([^"\r\n]+)"|[ \t]*'([^'\r\n]+)'|[ \t]+([^\s<>;]+));?"#;

#[derive(Default)]
pub struct Expansion {
    pub passage: Passage,
    /// Those that it has included, each once.
    pub files: Vec<Arc<Text>>,
    /// Each has left a hole.
    pub failures: Vec<(Origin, String)>,
    /// The second include of each file that has several.
    pub repeats: Vec<(Origin, String)>,
}

/// What a script has written in the passage is left as it is.
pub fn expand(
    project: &Project,
    settings: &Settings,
    plugin: &Plugin,
    passage: &Passage,
) -> Expansion {
    let Some(directive) = &*project.remember(Path::new(""), || Directive::of(plugin)) else {
        return Expansion { passage: passage.clone(), ..Expansion::default() };
    };
    let attempt = |guards: HashMap<PathBuf, usize>| {
        let mut expander = Expander {
            search: search::Search { project, settings, plugin },
            directive: &directive.0,
            guards,
            out: Expansion::default(),
            seen: HashMap::default(),
            repeated_once: HashMap::default(),
            open: Vec::new(),
            file_count: 0,
            byte_count: 0,
        };
        expander.out.passage = expander.expanded(passage, None);
        (expander.out, expander.repeated_once)
    };
    // To leave out the repeat of a `#pragma once` would be wrong if the first is in a dead `#if`.
    let (expansion, repeated_once) = attempt(HashMap::default());
    if repeated_once.is_empty() { expansion } else { attempt(repeated_once).0 }
}

struct Directive(Regex);

impl Directive {
    /// `None` if the keywords are too many to search for.
    fn of(plugin: &Plugin) -> Option<Self> {
        let spelt = |word: &String| regex::escape(word).replace(r"\#", r"\#[ \t]*");
        let words: Vec<_> = plugin.include_words.iter().map(spelt).collect();
        // With no keyword, it matches nothing.
        let words = if words.is_empty() { r"\z.".to_owned() } else { words.join("|") };
        Regex::new(&format!("(?i-u)(?:{words}){NAME}")).ok().map(Self)
    }
}

struct Expander<'a> {
    search: search::Search<'a>,
    directive: &'a Regex,
    /// The number of each file's guard, by its identity.
    guards: HashMap<PathBuf, usize>,
    out: Expansion,
    /// How often each imported file has included each other file, by their identities.
    seen: HashMap<(PathBuf, PathBuf), usize>,
    /// The files with `#pragma once` that have come again, each with a number.
    repeated_once: HashMap<PathBuf, usize>,
    /// The identities of the files that are being read, the imported one first.
    open: Vec<PathBuf>,
    file_count: usize,
    byte_count: usize,
}

impl Expander<'_> {
    /// `folder` is that of an included file, by the name that led to it, which may be a link's.
    fn expanded(&mut self, passage: &Passage, folder: Option<&Path>) -> Passage {
        let passage = without_comments(passage, self.directive);
        let text = passage.text();
        let mut expanded = Passage::default();
        let mut copied = 0;
        for found in self.directive.captures_iter(text.as_bytes()) {
            let whole = found.get_match().range();
            let Some(site) = passage.origin(whole.clone()).filter(is_in_shader_file) else {
                continue;
            };
            let name = found.iter().skip(1).flatten().next().expect("one form has matched");
            expanded.push_part(&passage, copied..whole.start);
            copied = whole.end;
            if folder.is_none() {
                self.open = vec![site.file.identity.clone()];
            }
            match self.included(&text[name.range()], folder.unwrap_or(site.file.folder()), &site) {
                Ok(included) => {
                    expanded.push(&included);
                    // Else what follows on this line would be a part of the file's last line.
                    let last_line = included.text().rsplit(['\n', '\r']).next().unwrap_or_default();
                    if last_line.contains("//") || last_line.contains('#') {
                        expanded.push_made_up("\n");
                    }
                }
                Err(cause) => {
                    expanded.push_hole(site.clone());
                    self.out.failures.push((site, cause));
                }
            }
        }
        expanded.push_part(&passage, copied..text.len());
        trimmed(&expanded)
    }

    fn included(&mut self, name: &str, folder: &Path, site: &Origin) -> Result<Passage, String> {
        // After a limit, one error says all.
        if self.file_count > MOST_FILES {
            return Ok(Passage::made_up(&HOLE.to_string()));
        }
        let (path, file) = self.search.find(name, folder)?;
        self.file_count += 1;
        self.byte_count += file.content.len();
        if self.open.len() > DEEPEST
            || self.file_count > MOST_FILES
            || self.byte_count > SOURCE_BYTES
        {
            self.file_count = usize::MAX;
            let mebibytes = SOURCE_BYTES >> 20;
            return Err(format!(
                "includes may nest {DEEPEST} deep, number {MOST_FILES} and have {mebibytes} MiB in all"
            ));
        }

        let identity = &file.identity;
        let is_open = self.open.contains(identity);
        let count = self.seen.entry((self.open[0].clone(), identity.clone())).or_default();
        *count += 1;
        let count = *count;
        if count == 1 {
            self.out.files.push(file.clone());
        }
        if count > 1 || is_open {
            let is_once = says_once(&file.content);
            if self.search.plugin.includes_once || is_once && is_open {
                return Ok(Passage::default());
            }
            if is_open {
                return Err(format!("\"{name}\" includes itself"));
            }
            if is_once {
                let number = self.repeated_once.len();
                self.repeated_once.entry(identity.clone()).or_insert(number);
            } else if count == 2 {
                self.out.repeats.push((site.clone(), format!("\"{name}\" is included again")));
            }
        }

        self.open.push(identity.clone());
        let own = Passage::whole(&file).included_at(site.clone());
        let included = self.expanded(&own, path.parent());
        self.open.pop();
        Ok(match self.guards.get(identity) {
            Some(&number) => guarded(&included, &guard_name(number, &file.content)),
            None => included,
        })
    }
}

fn is_in_shader_file(origin: &Origin) -> bool {
    origin.file.language == Language::Shader
}

fn says_once(text: &str) -> bool {
    let is_once =
        |directive: &str| directive[1..].split_whitespace().take(2).eq(["pragma", "once"]);
    mentions(text, "once") && directives(text).into_iter().any(|range| is_once(&text[range]))
}

fn guarded(passage: &Passage, guard: &str) -> Passage {
    let mut guarded = Passage::made_up(&format!("\n#ifndef {guard}\n#define {guard}\n"));
    guarded.push(passage);
    guarded.push_made_up("\n#endif\n");
    guarded
}

/// Without the blanks at each end that is a file's.
fn trimmed(passage: &Passage) -> Passage {
    let text = passage.text();
    let is_file = |at: usize| passage.origin(at..at + 1).is_none_or(|at| is_in_shader_file(&at));
    let start = if is_file(0) { text.len() - text.trim_start().len() } else { 0 };
    let is_whole_file = passage.origins().all(is_in_shader_file);
    let end = if is_whole_file { text.trim_end().len() } else { text.len() };
    passage.part(start..end.max(start))
}
