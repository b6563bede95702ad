//! The edits that give a thing another name, or why there can be none.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::modules::module_words;
use super::scripts::word_starts;
use super::{Offsets, Shader, Usage};
use crate::analysis::{Objection, PortKind, objection_to_name};
use crate::lang::words::is_in_word;
use crate::project::assembly::{Assembly, Place};
use crate::project::files::{PACKAGES, Text};
use crate::project::includes;
use crate::project::printable::abridged;
use crate::project::review::Reading;

/// The functions that the language or a preset calls by name.
const ENTRY_POINTS: [&str; 2] = ["main", "mainImage"];

#[derive(Default)]
pub struct Renaming {
    /// Each place once, with its new text.
    pub edits: Vec<(Place, String)>,
    /// What the user has still to look at.
    pub warnings: Vec<String>,
}

/// Why the name at a range of a shader's text is not the user's to change, if it is not.
pub fn objection_to_editing(assembly: &Assembly, range: Range<usize>) -> Option<String> {
    let name = assembly.spelling(range.clone());
    let Some(place) = assembly.place(range.clone()).filter(|_| !ENTRY_POINTS.contains(&name))
    else {
        return Some(format!("`{name}` belongs to the language, a library or the settings"));
    };
    if place.file.identity.iter().any(|part| part == PACKAGES) {
        return Some(format!("a package has `{name}`, at {}", shown(&place)));
    }
    let is_plain = assembly.word(range).is_some();
    (!is_plain).then(|| format!("`{name}` is not written as one word at {}", shown(&place)))
}

impl Usage<'_> {
    /// The error is the cause of a refusal.
    pub fn rename(mut self, new: &str) -> Result<Renaming, String> {
        for shader in &self.shaders {
            objection_to_name(new, shader.reading.survey.spec()).map_or(Ok(()), Err)?;
        }
        let first = &self.shaders[0];
        if first.ports.is_empty()
            && let Some(name) = first.reading.survey.guide().name_at(self.start)
            && let Some(words) = module_words(&first.reading.assembly, name.clone())
        {
            return self.rename_in_module(name, words, new);
        }
        let (places, offsets) = self.places_to_edit()?;
        let Some(old) = places.first().map(|first| written(first).to_owned()) else {
            return Ok(Renaming::default());
        };
        if old == new {
            return Ok(Renaming::default());
        }
        if let Some(other) = places.iter().find(|place| written(place) != old) {
            return Err(format!("it is also written as `{}`, at {}", written(other), shown(other)));
        }
        for shader in &self.shaders {
            shader.check_new_name(new)?;
        }
        self.check_partners(new)?;
        let loose_use = self.check_loose(&old)?;
        for (file, offsets) in offsets.0.values() {
            check_pragmas(file, &old)?;
            check_pragmas(file, new)?;
            let namesakes = word_starts(&file.content, new);
            for other in self.relations.having(file).iter() {
                let mut strays = other.assembly.offsets_of(file, offsets);
                let count = strays.len();
                strays.retain(|&(_, offset)| !self.has(other, offset));
                check_strays(other, &strays)?;
                if strays.len() < count {
                    check_respelled(&other.assembly, file, &namesakes, new)?;
                }
            }
        }

        let edits = places.into_iter().map(|place| (place, new.to_owned())).collect();
        let mut renaming = Renaming { edits, warnings: Vec::new() };
        let scripts = self.scripts(&offsets);
        self.add_scripts(&scripts, &offsets, &old, new, &mut renaming);
        renaming.warnings.extend(self.patch_by_script(&scripts, &offsets, &old));
        renaming.warnings.extend(loose_use);
        renaming.warnings.extend(self.lack_of_partner(&old));
        renaming.warnings.extend(self.shaders.iter().find_map(Shader::doubtful_call));
        Ok(renaming)
    }

    fn places_to_edit(&self) -> Result<(Vec<Place>, Offsets), String> {
        let mut places = Vec::new();
        let mut offsets = Offsets::default();
        for Shader { reading, occurrences, .. } in &self.shaders {
            for range in occurrences.values().map(|occurrence| &occurrence.range) {
                objection_to_editing(&reading.assembly, range.clone()).map_or(Ok(()), Err)?;
                let word = reading.assembly.word(range.clone());
                places.extend(word.filter(|word| offsets.add(&word.file, word.range.start)));
            }
        }
        Ok((places, offsets))
    }

    /// A script sets all of a program's uniforms and attributes by their names, so those must differ.
    fn check_partners(&mut self, new: &str) -> Result<(), String> {
        let mut partners = Vec::new();
        for shader in self
            .shaders
            .iter()
            .filter(|own| own.ports.iter().any(|port| port.kind.is_set_by_name()))
        {
            partners.extend(self.relations.partners(&shader.reading));
        }
        partners.sort_by_key(|partner| self.numbers.get(&Arc::as_ptr(partner)));
        partners.dedup_by(|one, other| Arc::ptr_eq(one, other));
        for partner in partners {
            let ports = partner.survey.guide().ports();
            if let Some((_, offset)) =
                ports.iter().find(|(port, _)| port.name == new && port.kind.is_set_by_name())
            {
                let cause = format!("`{new}` is in use already in the other stage");
                return Err(located(&cause, &partner.assembly, *offset..offset + new.len()));
            }
        }
        Ok(())
    }

    fn lack_of_partner(&mut self, old: &str) -> Option<String> {
        let is_varying =
            |shader: &&Shader| shader.ports.iter().any(|port| port.kind == PortKind::Varying);
        let mut shaders = self.shaders.iter().filter(is_varying).peekable();
        let is_alone = shaders.peek().is_some()
            && shaders.all(|shader| self.relations.partners(&shader.reading).is_empty());
        let has_both_stages = (self.shaders.iter().filter(is_varying))
            .any(|shader| shader.reading.assembly.stage != self.shaders[0].reading.assembly.stage);
        (is_alone && !has_both_stages).then(|| {
            format!(
                "No other stage is known for this shader: rename the varying `{old}` there too."
            )
        })
    }
}

impl Shader {
    fn doubtful_call(&self) -> Option<String> {
        let declaration = self.occurrences.values().find(|occurrence| occurrence.is_declaration)?;
        let call = self.reading.survey.guide().doubtful_call(declaration.range.start)?;
        let place = self.reading.assembly.place(call)?;
        Some(format!(
            "The overload that is meant in code that is off or broken is a guess: look at {}.",
            shown(&place)
        ))
    }

    pub(super) fn check_new_name(&self, new: &str) -> Result<(), String> {
        let offsets: Vec<_> = self.occurrences.keys().copied().collect();
        match self.reading.survey.guide().objection_to_rename(&offsets, new) {
            Some(Objection { cause, range }) => Err(located(&cause, &self.reading.assembly, range)),
            None => Ok(()),
        }
    }
}

/// `strays` are the places of a shader's text that would be edited, and are none of its occurrences.
fn check_strays(reading: &Reading, strays: &[(usize, usize)]) -> Result<(), String> {
    if strays.is_empty() {
        return Ok(());
    }
    let assembly = &reading.assembly;
    let guide = reading.survey.guide();
    for &(_, offset) in strays {
        let Some(word) = guide.word_at(offset) else { continue };
        let name = abridged(assembly.spelling(word.clone()));
        if assembly.word(word.clone()).is_none() {
            return Err(located(
                &format!("a script also makes `{name}` of this text"),
                assembly,
                offset..offset + 1,
            ));
        }
        // A piece by itself is in no shader, and its names may be given any meaning.
        if reading.is_whole && guide.name_at(offset).is_some() {
            let shader = shown(&assembly.start());
            let cause = format!("for the shader at {shader}, `{name}` means something else");
            return Err(located(&cause, assembly, word));
        }
    }
    Ok(())
}

/// A shader's text does not show the names that a tool has respelled. `namesakes` are where a file has `new`.
pub(super) fn check_respelled(
    assembly: &Assembly,
    file: &Text,
    namesakes: &BTreeSet<usize>,
    new: &str,
) -> Result<(), String> {
    for (_, offset) in assembly.offsets_of(file, namesakes) {
        if assembly.text()[offset..].split(|c| !is_in_word(c)).next() != Some(new) {
            return Err(located(
                &format!("`{new}` is in use already"),
                assembly,
                offset..offset + 1,
            ));
        }
    }
    Ok(())
}

/// glslify's pragmas are gone from a shader's text, so they would keep the old name.
pub(super) fn check_pragmas(file: &Text, name: &str) -> Result<(), String> {
    match includes::pragma_naming(&file.content, name) {
        Some(offset) => Err(format!(
            "a pragma of glslify has `{name}`, at {}:{}",
            file.path.display(),
            file.line(offset)
        )),
        None => Ok(()),
    }
}

pub(super) fn written(place: &Place) -> &str {
    &place.file.content[place.range.clone()]
}

pub(super) fn shown(place: &Place) -> String {
    format!("{}:{}", place.file.path.display(), place.line())
}

fn located(cause: &str, assembly: &Assembly, range: Range<usize>) -> String {
    match assembly.place(range) {
        Some(place) => format!("{cause}, at {}", shown(&place)),
        None => format!("{cause}: a library or the settings add it"),
    }
}
