//! glslify. A module's text takes the place of the first `require` of it, and its names are spelt so
//! that they clash with no others.
//!
//! ```glsl
//! #pragma glslify: ease = require(./cubic)      float t_0;
//! float t;                                  =>  float cubic(float x) { return x * t_0; }
//! float f() { return ease(t); }                 float t;
//!                                               float f() { return cubic(t); }
//! ```

mod hex;
mod names;
mod pragma;
mod resolve;
mod scopes;
mod symbols;
mod words;

use std::mem;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;

use self::names::{Bindings, Names};
pub use self::pragma::Pragma;
use self::scopes::Scopes;
use self::symbols::{Symbol, Symbols};
pub use self::words::{linked_words, pragma_naming};
use super::search::{Found, Search};
use super::spellings::respelt;
use super::uses_package;
use crate::preprocess::{HOLE, version_line};
use crate::project::Project;
use crate::project::files::{Text, directives, mentions};
use crate::project::passage::{Origin, Passage, Rewritten};
use crate::project::settings::Settings;

const DEEPEST: usize = 200;
const MOST_FILES: usize = 10_000;
/// The compiler refuses a longer shader.
const MOST_BYTES: usize = 16 << 20;
/// The macro by which a shader knows that it has been bundled.
const MACRO: &str = "GLSLIFY";
/// The packages that send shaders through glslify.
#[rustfmt::skip]
const TOOLS: [&str; 6] = [
    "glslify", "glslify-loader", "babel-plugin-glsl", "rollup-plugin-glslify", "vite-plugin-glslify",
    "@parcel/transformer-glsl",
];

pub fn bundle(project: &Project, settings: &Settings, passage: Passage) -> Rewritten {
    let mut bundler = Bundler {
        project,
        settings,
        out: Rewritten::default(),
        symbols: Symbols::default(),
        exports: HashMap::default(),
        open: Vec::new(),
        file_count: 0,
        byte_count: 0,
        has_given_up: false,
    };
    let is_bundled = mentions(passage.text(), "glslify:");
    let mut passage = bundler.transformed(passage);
    if is_bundled {
        bundler.add(&passage, None, Bindings::new());
        passage = bundler.symbols.spell(bundler.out.passage);
    }
    // Half a bundle would only give more errors.
    if bundler.has_given_up {
        passage = Passage::made_up(&HOLE.to_string());
    }
    let has_tool = || TOOLS.iter().any(|tool| uses_package(project, settings, &passage, tool));
    if mentions(passage.text(), MACRO) && (is_bundled || has_tool()) {
        passage = with_macro(&passage);
    }
    Rewritten { passage, failures: bundler.out.failures, unseen: bundler.out.unseen }
}

/// The first pragma that asks for a file, if the project has no tool that would bring it.
pub fn unserved_pragma(
    project: &Project,
    settings: &Settings,
    passage: &Passage,
) -> Option<Origin> {
    let text = passage.text();
    let has_tool = || TOOLS.iter().any(|tool| uses_package(project, settings, passage, tool));
    if !mentions(text, "glslify:") || has_tool() {
        return None;
    }
    let asks =
        |directive: &str| Pragma::parse(directive).and_then(|pragma| pragma.path()).is_some();
    passage.origin(directives(text).into_iter().find(|range| asks(&text[range.clone()]))?)
}

fn with_macro(passage: &Passage) -> Passage {
    let start = version_line(passage.text()).unwrap_or(0);
    let mut defining = passage.part(0..start);
    defining.push_made_up(&format!("\n#define {MACRO} 1\n"));
    defining.push_part(passage, start..passage.text().len());
    defining
}

struct Bundler<'a> {
    project: &'a Project,
    settings: &'a Settings,
    out: Rewritten,
    symbols: Symbols,
    /// Of the modules so far. A file makes one for each set of mappings that it is required with.
    exports: HashMap<(PathBuf, Bindings), Option<Symbol>>,
    /// The files that are being read, the outermost first.
    open: Vec<Arc<Text>>,
    file_count: usize,
    byte_count: usize,
    has_given_up: bool,
}

impl Bundler<'_> {
    /// A text as glslify gets it from the loaders and transforms that come before it.
    fn transformed(&mut self, passage: Passage) -> Passage {
        let respelt = respelt(self.project, self.settings, &passage, &mut self.out.unseen);
        let mut passage = respelt.unwrap_or(passage);
        if uses_package(self.project, self.settings, &passage, "glslify-hex") {
            passage = hex::with_colours(passage);
        }
        if mentions(passage.text(), "import(") { self.with_imports(&passage) } else { passage }
    }

    fn with_imports(&mut self, passage: &Passage) -> Passage {
        let mut whole = Passage::default();
        let mut copied = 0;
        for (range, site, pragma) in pragmas(passage) {
            let Pragma::Import(path) = pragma else { continue };
            whole.push_part(passage, copied..range.start);
            copied = range.end;
            match self.find(path, &site).and_then(|file| self.enter(file, &site)) {
                Some(imported) => {
                    whole.push(&self.transformed(imported));
                    self.open.pop();
                }
                None => whole.push_hole(site),
            }
        }
        whole.push_part(passage, copied..passage.text().len());
        whole
    }

    /// Adds a text and what it requires, and gives what it exports. The entry has no `module`.
    fn add(&mut self, source: &Passage, module: Option<usize>, given: Bindings) -> Option<Symbol> {
        let mut names = Names { scopes: Scopes::of(source.text()), module, bindings: given };
        let mut export = None;
        // Each stretch between pragmas, and where it starts in the bundle.
        let mut stretches = Vec::new();
        let mut copied = 0;
        for (range, site, pragma) in pragmas(source) {
            stretches.push((copied, self.out.passage.text().len()));
            self.out.passage.push_part(source, copied..range.start);
            copied = range.end;
            match pragma {
                Pragma::Export(name) => export = Some(name),
                Pragma::Require { .. } if self.has_given_up => self.out.passage.push_hole(site),
                Pragma::Require { name, path, mappings } => {
                    let exported = self.require(path, names.given_by(&mappings), &site);
                    match exported {
                        Some(symbol) => drop(names.bindings.insert(name.to_owned(), symbol)),
                        None => self.out.passage.push_hole(site),
                    }
                }
                Pragma::Import(_) => {}
            }
        }
        stretches.push((copied, self.out.passage.text().len()));
        self.out.passage.push_part(source, copied..source.text().len());

        for word in &names.scopes.words {
            let after = stretches.partition_point(|&(start, _)| start <= word.range.start);
            let (start, start_in_bundle) = stretches[after - 1];
            let at = start_in_bundle + word.range.start - start;
            let range = at..at + word.range.len();
            let name = &source.text()[word.range.clone()];
            if word.is_global && (module.is_some() || names.bindings.contains_key(name)) {
                let symbol = names.symbol(name);
                let growth = symbol.byte_count().saturating_sub(name.len());
                if !self.grow(growth, || source.origin(word.range.clone())) {
                    break;
                }
                self.symbols.uses.push((range, symbol));
            } else {
                self.symbols.kept.push(range);
            }
        }
        export.map(|name| names.symbol(name))
    }

    /// What a module exports. `None` if it cannot be had.
    fn require(&mut self, path: &str, given: Bindings, site: &Origin) -> Option<Symbol> {
        let given_bytes = given.values().map(Symbol::byte_count).sum();
        let file =
            self.find(path, site).filter(|_| self.grow(given_bytes, || Some(site.clone())))?;
        let key = (file.identity.clone(), given.clone());
        if let Some(export) = self.exports.get(&key) {
            return export.clone();
        }
        let source = self.enter(file, site)?;
        let module = self.file_count;
        let source = self.transformed(source);
        let export = self.add(&source, Some(module), given);
        // Its last line may be a directive or a comment.
        self.out.passage.push_made_up("\n");
        self.open.pop();
        if export.is_none() {
            self.fail(site, format!("`{path}` has no `#pragma glslify: export(name)`"));
        }
        self.exports.insert(key, export.clone());
        export
    }

    fn find(&mut self, path: &str, site: &Origin) -> Option<Arc<Text>> {
        if self.has_given_up {
            return None;
        }
        let search = Search { project: self.project, settings: self.settings, from: &site.file };
        match search.required(path) {
            Found::File { file, .. } => return Some(file),
            Found::Unseen(reason) => self.out.unseen.push(reason),
            Found::Failure(cause) => self.fail(site, cause),
        }
        None
    }

    /// Opens a file and gives its text, unless that makes a cycle or passes a limit.
    fn enter(&mut self, file: Arc<Text>, site: &Origin) -> Option<Passage> {
        self.file_count += 1;
        if !self.grow(file.content.len(), || Some(site.clone())) {
            return None;
        }
        let cause = if self.open.iter().any(|open| open.identity == file.identity) {
            format!("{} is required in a cycle", file.path.display())
        } else if self.open.len() >= DEEPEST {
            format!("modules may nest at most {DEEPEST} deep")
        } else if self.file_count > MOST_FILES {
            format!("a shader may have at most {MOST_FILES} modules")
        } else {
            let text = Passage::whole(&file).included_at(site.clone());
            self.open.push(file);
            return Some(text);
        };
        self.fail(site, cause);
        self.has_given_up = true;
        None
    }

    /// Counts bytes towards the limit, and says whether they fit.
    fn grow(&mut self, bytes: usize, site: impl FnOnce() -> Option<Origin>) -> bool {
        self.byte_count += bytes;
        let fits = self.byte_count <= MOST_BYTES;
        if !fits && !mem::replace(&mut self.has_given_up, true) {
            let most = MOST_BYTES >> 20;
            let cause = format!("with its modules, a shader may have at most {most} MiB of text");
            self.out.failures.extend(site().map(|site| (site, cause)));
        }
        fits
    }

    fn fail(&mut self, site: &Origin, cause: String) {
        self.out.failures.push((site.clone(), cause));
    }
}

/// glslify's pragmas in a text, with where each stands in it and where it is written.
fn pragmas(passage: &Passage) -> impl Iterator<Item = (Range<usize>, Origin, Pragma<'_>)> {
    directives(passage.text()).into_iter().filter_map(|range| {
        let pragma = Pragma::parse(&passage.text()[range.clone()])?;
        Some((range.clone(), passage.origin(range)?, pragma))
    })
}
