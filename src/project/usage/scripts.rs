//! What scripts say of a port that is being renamed: it is renamed where it is surely meant, and
//! the user is told of the other places.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::rename::written;
use super::{Offsets, Renaming, Usage};
use crate::analysis::{Port, PortKind};
use crate::lang::words::is_in_word;
use crate::project::assembly::Place;
use crate::project::files::{Language, PACKAGES, Text, mentions};
use crate::project::passage::Origin;
use crate::project::review::Reviewer;
use crate::project::script::{Mention, QUOTES};
use crate::project::snippet::Snippet;

/// How many places a warning lists.
const MOST_LISTED: usize = 6;

/// How a script has a word, from the way that is likeliest to mean a port.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// In a piece of GLSL that no shader is seen to have.
    Piece,
    /// It starts a string, or is a field in one.
    Quoted,
    /// `uniforms.name`
    Uniform,
    Key,
    Member,
}

/// A line that may mean the port. They sort from the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    /// Its script is not seen to have any of the shaders.
    is_remote: bool,
    form: Form,
    path: PathBuf,
    line: usize,
}

/// A search of scripts for a port that is renamed in some shaders.
struct Search<'s, 'a> {
    usage: &'s mut Usage<'a>,
    reviewer: &'a Reviewer<'a>,
    /// By the name that is written, which a library may respell.
    port: Port,
    edited: &'s Offsets,
    /// The identities of the shaders' files.
    files: HashSet<PathBuf>,
    /// A stretch of the own text of each shader.
    cores: Vec<Origin>,
    doubts: Vec<Doubt>,
}

impl Usage<'_> {
    /// The scripts and pages of the project, and any others that have one of the shaders.
    pub(super) fn scripts(&self, edited: &Offsets) -> Vec<Arc<Text>> {
        let reviewer = self.relations.reviewer;
        let roots = Vec::from_iter(self.shaders.iter().map(|own| &own.reading.assembly.root.file));
        let mut identities = BTreeSet::from_iter(reviewer.files_around(roots[0]));
        identities.extend(roots.iter().map(|file| file.identity.clone()));
        identities.extend(edited.0.keys().cloned());
        let files =
            identities.iter().filter_map(|identity| reviewer.project().find(identity)?.ok());
        files.filter(|file| file.language != Language::Shader).collect()
    }

    pub(super) fn add_scripts(
        &mut self,
        scripts: &[Arc<Text>],
        edited: &Offsets,
        old: &str,
        new: &str,
        renaming: &mut Renaming,
    ) {
        let mut ports = self.shaders.iter().flat_map(|shader| &shader.ports);
        let Some(Port { kind, .. }) = ports.find(|port| port.kind != PortKind::Struct) else {
            return;
        };
        let is_set_by_name = kind.is_set_by_name();
        let port = Port { kind: kind.clone(), name: old.to_owned() };
        let home = self.shaders[0].reading.assembly.clone();
        let mut search = Search::new(self, port, edited);

        let mut is_found = false;
        for file in scripts.iter().filter(|file| mentions(&file.content, old)) {
            for Mention { range, is_shorthand } in search.read(file, new) {
                let text = if is_shorthand { format!("{new}: {old}") } else { new.to_owned() };
                renaming.edits.push((Place { file: file.clone(), range, stage: home.stage }, text));
                is_found = true;
            }
        }
        if let Some(list) = listed(search.doubts) {
            renaming
                .warnings
                .push(format!("A script may still mean the old name `{old}`: look at {list}."));
        } else if is_set_by_name && !is_found && !scripts.is_empty() {
            renaming.warnings.push(format!(
                "No script is seen to set `{old}`. If a library does, or the name is computed, it is now left unset."
            ));
        }
    }
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(usage: &'s mut Usage<'a>, port: Port, edited: &'s Offsets) -> Self {
        let mut files: HashSet<_> = edited.0.keys().cloned().collect();
        let mut cores = Vec::new();
        for shader in usage.shaders.iter().filter(|shader| !shader.ports.is_empty()) {
            let root = &shader.reading.assembly.root;
            files.insert(root.file.identity.clone());
            cores.push(root.core());
        }
        let reviewer = usage.relations.reviewer;
        Self { usage, reviewer, port, edited, files, cores, doubts: Vec::new() }
    }

    /// Gives the sure mentions in a script, and notes the others.
    fn read(&mut self, file: &Arc<Text>, new: &str) -> Vec<Mention> {
        let script = self.reviewer.script(file);
        let mut words = word_starts(&file.content, &self.port.name);
        let is_remote = !self.files.contains(&file.identity)
            && !script.shader_files.iter().any(|shader| self.files.contains(shader));
        let names_rival = script.shader_files.iter().any(|shader| self.is_rival_file(shader));
        if is_remote {
            // One with shaders of its own that have the name means those.
            let has_name = |own: &Arc<Snippet>| mentions(own.passage.text(), &self.port.name);
            if !names_rival && !script.snippets.iter().any(has_name) {
                self.note(file, words, &BTreeSet::new(), is_remote);
            }
            return Vec::new();
        }

        let mut sure = Vec::new();
        let is_editable = !file.identity.iter().any(|part| part == PACKAGES);
        if is_editable && !names_rival && script.unread.is_empty() && !self.makes_rival(file) {
            sure = self.reviewer.scripts().mentions(
                self.reviewer.project(),
                file,
                &self.port,
                new,
                &self.cores,
            );
        }
        for mention in &sure {
            words.remove(&mention.range.start);
        }
        if let Some((_, edited)) = self.edited.0.get(&file.identity) {
            words.retain(|offset| !edited.contains(offset));
        }
        // In a whole shader, the meaning of each word is known.
        for whole in self.usage.relations.having(file).iter().filter(|reading| reading.is_whole) {
            for (offset, _) in whole.assembly.offsets_of(file, &words) {
                words.remove(&offset);
            }
        }
        let in_pieces =
            script.snippets.iter().flat_map(|piece| piece.passage.offsets_of(file, &words));
        let in_pieces = in_pieces.map(|(offset, _)| offset).collect();
        self.note(file, words, &in_pieces, is_remote);
        sure
    }

    /// Notes those of the words, by their offsets, whose form is telling enough.
    fn note(
        &mut self,
        file: &Text,
        words: BTreeSet<usize>,
        in_pieces: &BTreeSet<usize>,
        is_remote: bool,
    ) {
        let weakest = match self.port.kind {
            // A script names one only for transform feedback.
            PortKind::Varying => Form::Quoted,
            _ if is_remote => Form::Uniform,
            _ => Form::Member,
        };
        for offset in words {
            let in_piece = in_pieces.contains(&offset).then_some(Form::Piece);
            let form = in_piece.or_else(|| form_of(&file.content, offset, self.port.name.len()));
            if let Some(form) = form.filter(|&form| form <= weakest) {
                self.doubts.push(Doubt {
                    is_remote,
                    form,
                    path: file.path.clone(),
                    line: file.line(offset),
                });
            }
        }
    }

    /// Whether it is a shader file that has the name, and in which that stays.
    fn is_rival_file(&self, identity: &Path) -> bool {
        let has_name = |file: Arc<Text>| !word_starts(&file.content, &self.port.name).is_empty();
        !self.files.contains(identity)
            && self.reviewer.project().find(identity).and_then(Result::ok).is_some_and(has_name)
    }

    /// Whether a script puts together a shader in which a port keeps the name.
    fn makes_rival(&mut self, file: &Arc<Text>) -> bool {
        self.usage.relations.shaders_of(file).all.iter().any(|reading| {
            reading.survey.guide().ports().iter().any(|(port, offset)| {
                let place = reading.assembly.word(*offset..offset + port.name.len());
                place.as_ref().map_or(port.name.as_str(), written) == self.port.name
                    && !self.usage.has(reading, *offset)
            })
        })
    }
}

/// Where a text has a name as a whole word.
pub(super) fn word_starts(code: &str, name: &str) -> BTreeSet<usize> {
    let is_whole = |&start: &usize| {
        // The letter of an escape such as `\n` is no part of the word after it.
        let before = &code[..start];
        let lead = before.strip_suffix(is_in_word);
        lead.is_none_or(|lead| lead.ends_with('\\'))
            && !code[start + name.len()..].starts_with(is_in_word)
    };
    code.match_indices(name).map(|(start, _)| start).filter(is_whole).collect()
}

/// `None` for a plain variable, or a word of a sentence.
fn form_of(code: &str, start: usize, length: usize) -> Option<Form> {
    let before = &code[..start];
    let after = &code[start + length..];
    let ends_string = after.starts_with(QUOTES);
    let is_listed = before.trim_end().ends_with(['{', ',']) && !before.ends_with("${");
    if before.ends_with(QUOTES) && (ends_string || after.starts_with(['[', '.']))
        || before.ends_with('.') && ends_string
    {
        Some(Form::Quoted)
    } else if let Some(object) = before.strip_suffix('.') {
        let is_uniform = object.trim_end_matches(['?', '!']).ends_with("niforms");
        Some(if is_uniform { Form::Uniform } else { Form::Member })
    } else {
        let after = after.trim_start();
        (after.starts_with(':') || is_listed && after.starts_with([',', '}'])).then_some(Form::Key)
    }
}

/// `None` if there are none.
fn listed(mut doubts: Vec<Doubt>) -> Option<String> {
    doubts.sort();
    let mut seen = HashSet::default();
    doubts.retain(|doubt| seen.insert((doubt.path.clone(), doubt.line)));
    let first = doubts.iter().take(MOST_LISTED);
    let places = first.map(|Doubt { path, line, .. }| format!("{}:{line}", path.display()));
    let list = places.reduce(|list, next| list + ", " + &next)?;
    Some(match doubts.len().saturating_sub(MOST_LISTED) {
        0 => list,
        more => format!("{list} and {more} more"),
    })
}
