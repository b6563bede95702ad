//! Puts a shader together: its `#version`, macros and prelude, then its text with each live
//! `#include` replaced. A `#line` follows every seam, so `__LINE__` and the info log hold for the files.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assembly::{Inclusion, Piece};
use super::{Assembly, Snippet, unrolled};
use crate::Stage;
use crate::preprocess::{Conditions, version_line};
use crate::project::cache::Project;
use crate::project::files::Text;
use crate::project::settings::{Preset, Settings};

const DEEPEST: usize = 200;
const MOST_INCLUSIONS: usize = 50_000;
/// The library refuses a longer shader.
pub(super) const MOST_BYTES: usize = 16 << 20;
const CHUNKS: &str = "node_modules/three/src/renderers/shaders/ShaderChunk";
/// Other compilers want these before they take an `#include`.
const INCLUDE_EXTENSIONS: [&str; 2] =
    ["GL_GOOGLE_include_directive", "GL_ARB_shading_language_include"];

pub fn assemble(
    project: &Project,
    root: &Arc<Snippet>,
    stage: Stage,
    settings: Settings,
) -> Assembly {
    let inclusions = vec![Inclusion { snippet: root.clone(), from: None }];
    let (text, holes, failures, pieces) = Default::default();
    let out = Assembly { text, stage, settings, holes, failures, inclusions, pieces };
    let mut assembler =
        Assembler { project, out, once: HashSet::new(), loops: Vec::new(), has_given_up: false };
    assembler.run(root.text());
    unrolled::spell_out(&mut assembler.out, &assembler.loops);
    assembler.out
}

struct Assembler<'a> {
    project: &'a Project,
    out: Assembly,
    /// The files that have said `#pragma once`.
    once: HashSet<PathBuf>,
    /// Where each live `#pragma unroll_loop_start` stands in the text, if it is to be carried out.
    loops: Vec<usize>,
    has_given_up: bool,
}

impl Assembler<'_> {
    fn run(&mut self, own: &str) {
        let Settings { preset, prelude, defines, options, is_exact, .. } =
            self.out.settings.clone();
        let (prelude_version, prelude) = prelude.split_at(version_line(&prelude).unwrap_or(0));
        let mut head = String::new();
        head.extend(
            defines
                .iter()
                .filter_map(|(name, value)| Some(format!("#define {name} {}\n", value.as_ref()?))),
        );
        head.extend(preset.prelude(self.out.stage).iter().copied());
        if !is_exact {
            head.extend(preset.stand_ins(self.out.stage).iter().copied());
        }
        head += prelude;
        let is_plain = head.is_empty()
            && prelude_version.is_empty()
            && !preset.has_chunks()
            && !self.out.root().is_embedded();
        if is_plain
            && !["include", "once"]
                .iter()
                .any(|it| memchr::memmem::find(own.as_bytes(), it.as_bytes()).is_some())
        {
            return self.copy(0, 0..own.len());
        }

        // three.js puts its own text first, even before a `#version`.
        let start = version_line(own).filter(|_| preset != Preset::Three).unwrap_or(0);
        match start {
            0 if preset.is_essl_300() => self.out.text += "#version 300 es\n",
            0 => self.out.text += prelude_version,
            _ => self.copy(0, 0..start),
        }
        let mut conditions = Conditions::new(&self.out.text, self.out.stage, &options);
        if !is_plain {
            self.prelude(&mut conditions, &head);
            self.resume(0, start, None);
        }
        self.read(&mut conditions, 0, start, 0);
    }

    /// What a prelude includes is part of it. A chunk that is not there is left out, since a shader
    /// that names none needs no copy of three.js.
    fn prelude(&mut self, conditions: &mut Conditions, head: &str) {
        let (mut copied, pieces) = (0, self.out.pieces.len());
        self.out.text += "\n";
        conditions.read(head, &mut |conditions, word| {
            if let Some((name, length)) = head[word.clone()]
                .ends_with("include")
                .then(|| name_in(&head[word.end..]))
                .flatten()
            {
                self.out.text += &head[copied..word.start];
                copied = word.end + length;
                if let Err(cause) = self.include(conditions, name, (0, 0..0), 1)
                    && !self.out.settings.preset.has_chunks()
                {
                    self.out.failures.push((usize::MAX..usize::MAX, cause));
                }
                self.out.text += "\n";
            }
        });
        self.out.text += &head[copied..];
        if self.out.settings.preset.has_chunks() {
            self.out.pieces.truncate(pieces);
        }
    }

    fn read(&mut self, conditions: &mut Conditions, inclusion: usize, start: usize, depth: usize) {
        let snippet = self.out.inclusions[inclusion].snippet.clone();
        let (text, mut copied) = (snippet.text(), start);
        conditions.read(text, &mut |conditions, word| {
            let (rest, numbers) = (&text[word.end..], conditions.renumbered());
            let argument = rest
                .trim_start_matches([' ', '\t'])
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .unwrap_or_default();
            let is_include = text[word.clone()].ends_with("include");
            let unrolls = self.out.settings.preset.has_chunks();
            let is_exact = self.out.settings.is_exact;
            let line = rest.find(['\n', '\r']).unwrap_or(rest.len());
            let (length, stand_in) = match argument {
                _ if word.start < copied => return,
                _ if is_include => (name_in(rest).map_or(line, |it| it.1), String::new()),
                "unroll_loop_start" if unrolls && is_exact => {
                    return self.loops.push(self.out.text.len() + word.start - copied);
                }
                "unroll_loop_start" if unrolls => {
                    unrolled::first_trip(rest).unwrap_or((line, String::new()))
                }
                "unroll_loop_end" if unrolls && !is_exact => (line, String::new()),
                "once" => {
                    self.once.insert(snippet.file.identity.clone());
                    (rest.find("once").unwrap_or_default() + argument.len(), String::new())
                }
                name if INCLUDE_EXTENSIONS.contains(&name) => (line, String::new()),
                _ => return,
            };
            self.copy(inclusion, copied..word.start);
            copied = word.end + length;
            self.out.text += &stand_in;
            let named = is_include.then(|| {
                name_in(rest).ok_or("expected `\"name\"` or `<name>` after `#include`".to_owned())
            });
            let site = (inclusion, word.start..copied);
            if let Some(Err(cause)) =
                named.map(|it| self.include(conditions, it?.0, site, depth + 1))
            {
                self.out.text += "// ";
                let at = self.out.text.len();
                self.copy(inclusion, word.start..copied);
                self.out.failures.push((at..self.out.text.len(), cause));
                self.out.holes.push(at..self.out.text.len());
            }
            let passed = text[word.start..copied].matches('\n').count() as i32;
            let numbers = numbers.map(|(string, line)| (string, line.saturating_add(passed)));
            self.resume(inclusion, copied, numbers);
        });
        self.copy(inclusion, copied..text.len());
    }

    /// `name` has its quotes or brackets.
    fn include(
        &mut self,
        conditions: &mut Conditions,
        name: &str,
        site: (usize, Range<usize>),
        depth: usize,
    ) -> Result<(), String> {
        if self.has_given_up {
            return Ok(());
        }
        let includer = self.out.inclusions[site.0].snippet.file.clone();
        let file = self.find(name, &includer)?;
        if self.once.contains(&file.identity) {
            return Ok(());
        }
        // A guard may well end a cycle, but then no `#include` is come to twice on the way.
        let inclusions = &self.out.inclusions;
        let mut sites = std::iter::successors(inclusions[site.0].from.as_ref(), |it| {
            inclusions[it.0].from.as_ref()
        });
        let is_cycle = sites.any(|it| {
            it.1 == site.1 && inclusions[it.0].snippet.file.identity == includer.identity
        });
        let fault = match () {
            _ if is_cycle => {
                Some(format!("{name} is included in a cycle; put `#pragma once` in it"))
            }
            _ if depth > DEEPEST => Some(format!("includes may nest at most {DEEPEST} deep")),
            _ if inclusions.len() > MOST_INCLUSIONS => {
                Some(format!("a shader may include at most {MOST_INCLUSIONS} times"))
            }
            _ if self.out.text.len() > MOST_BYTES => Some(format!(
                "with its includes, a shader may have at most {} MiB of text",
                MOST_BYTES >> 20
            )),
            _ => None,
        };
        self.has_given_up = fault.is_some();
        fault.map_or(Ok(()), Err)?;
        let snippet = Snippet::all_in(&file)
            .into_iter()
            .next()
            .ok_or_else(|| format!("{} holds no shader", file.path.display()))?;
        let inclusion = self.out.inclusions.len();
        self.out.inclusions.push(Inclusion { snippet, from: Some(site) });
        self.resume(inclusion, 0, None);
        self.read(conditions, inclusion, 0, depth);
        Ok(())
    }

    fn find(&self, name: &str, includer: &Arc<Text>) -> Result<Arc<Text>, String> {
        let (settings, bare) = (&self.out.settings, &name[1..name.len() - 1]);
        let is_detached = settings.is_detached && Arc::ptr_eq(includer, &self.out.root().file);
        let beside = (name.starts_with('"') && !is_detached).then(|| includer.folder());
        let files = beside
            .into_iter()
            .chain(settings.include.iter().map(PathBuf::as_path))
            .map(|it| it.join(bare));
        let has_chunks = settings.preset.has_chunks();
        let packages = self
            .out
            .root()
            .file
            .folder()
            .ancestors()
            .filter(|_| has_chunks)
            .map(|it: &Path| it.join(CHUNKS));
        let chunks = packages.map(|it| it.join(format!("{bare}.glsl.js")));
        let advice = match (has_chunks, beside) {
            (true, None) => "it is no chunk of `node_modules/three`, and is in no include folder",
            (false, None) => "it is in no include folder; add one with -I or in chamfer.toml",
            (_, Some(_)) => "it is neither beside this file nor in an include folder",
        };
        // A request may come from anywhere, and is to read nothing outside the folders it is given.
        let is_inside = Path::new(bare)
            .components()
            .all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        let mut paths = files.chain(chunks).filter(|_| is_inside || !is_detached);
        let found = paths.find_map(|path| self.project.find(&path));
        found.ok_or_else(|| format!("cannot find {name}: {advice}"))?.map_err(|fault| fault.0)
    }

    fn copy(&mut self, inclusion: usize, range: Range<usize>) {
        let (snippet, start) = (&self.out.inclusions[inclusion].snippet, self.out.text.len());
        self.out.text += &snippet.text()[range.clone()];
        let holes = &snippet.holes[snippet.holes.partition_point(|it| it.start < range.start)..];
        let holes = holes.iter().take_while(|it| it.start <= range.end);
        self.out.holes.extend(
            holes.map(|it| {
                start + it.start - range.start..start + it.end.min(range.end) - range.start
            }),
        );
        self.out.pieces.push(Piece {
            range: start..self.out.text.len(),
            inclusion,
            offset: range.start,
        });
    }

    /// Has what follows count as a snippet's text from an offset on. `numbers` are the source string
    /// and the line there, if a `#line` of its own has changed them.
    fn resume(&mut self, inclusion: usize, offset: usize, numbers: Option<(i32, i32)>) {
        let snippet = &self.out.inclusions[inclusion].snippet;
        let own_line = snippet.file.line(snippet.offset_in_file(offset)) as i32;
        let (string, line) = numbers.unwrap_or((0, own_line));
        let string = if string == 0 { inclusion as i32 } else { string };
        // The first line end may only finish a backslash at the end of a file.
        let _ = write!(self.out.text, "\n\n#line {line} {string}\n");
    }
}

/// The `"name"` or `<name>` that a text starts with, and where that ends.
fn name_in(text: &str) -> Option<(&str, usize)> {
    let name = text.trim_start_matches([' ', '\t']);
    let close = [('"', '"'), ('<', '>')].into_iter().find(|it| name.starts_with(it.0))?.1;
    let length =
        name[1..].find([close, '\n', '\r']).filter(|&at| name[1 + at..].starts_with(close))? + 2;
    Some((&name[..length], text.len() - name.len() + length))
}
