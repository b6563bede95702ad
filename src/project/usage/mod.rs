//! Every place at which a project names one thing.
//!
//! From one name in one shader the search goes on in two ways, until nothing is added: to each
//! shader that has the text of a declaration, or any text with a uniform or a varying, and from
//! those to the other stage.

mod loose;
mod modules;
mod patches;
mod relations;
mod rename;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub use self::modules::module_words;
use self::relations::Relations;
use self::rename::written;
pub use self::rename::{Renaming, objection_to_editing};
use super::assembly::{Assembly, Place};
use super::files::Text;
use super::review::{Reading, Reviewer};
use crate::analysis::{Occurrence, Port};
use crate::lang::words::is_in_word;

pub struct Usage<'a> {
    relations: Relations<'a>,
    /// Those that the search has come to, the first being where it began.
    shaders: Vec<Shader>,
    /// The offset in the first at which it began.
    start: usize,
    /// The index of each of those, by the address of its reading.
    numbers: HashMap<*const Reading, usize>,
    /// What is still to be looked for, by such an index.
    leads: BTreeMap<usize, Leads>,
}

struct Shader {
    reading: Arc<Reading>,
    /// By their offsets in its text.
    occurrences: BTreeMap<usize, Occurrence>,
    /// Those that the occurrences declare.
    ports: Vec<Port>,
    /// Those that it has been searched for.
    sought: HashSet<Port>,
}

#[derive(Default)]
struct Leads {
    offsets: Vec<usize>,
    ports: Vec<Port>,
}

/// Offsets in files, by their identities.
#[derive(Default)]
struct Offsets(BTreeMap<PathBuf, (Arc<Text>, BTreeSet<usize>)>);

impl Offsets {
    /// Says whether it is new.
    fn add(&mut self, file: &Arc<Text>, offset: usize) -> bool {
        let entry = self.0.entry(file.identity.clone());
        let (_, offsets) = entry.or_insert_with(|| (file.clone(), BTreeSet::new()));
        offsets.insert(offset)
    }
}

impl<'a> Usage<'a> {
    /// Of what is named at an offset of a reading's text.
    pub fn of(reviewer: &'a Reviewer<'a>, reading: &Arc<Reading>, offset: usize) -> Self {
        let mut usage = Self {
            relations: Relations::new(reviewer),
            shaders: Vec::new(),
            start: offset,
            numbers: HashMap::default(),
            leads: BTreeMap::new(),
        };
        usage.lead_to_name(reading, offset);
        let mut followed = Offsets::default();
        while !usage.leads.is_empty() {
            let mut shared = Offsets::default();
            while let Some((number, leads)) = usage.leads.pop_first() {
                for Place { file, range, .. } in usage.follow(number, leads) {
                    if followed.add(&file, range.start) {
                        shared.add(&file, range.start);
                    }
                }
            }
            for (file, offsets) in shared.0.values() {
                for other in usage.relations.having(file).iter() {
                    for (_, offset) in other.assembly.offsets_of(file, offsets) {
                        if starts_word(&other.assembly, offset) {
                            usage.lead_to_name(other, offset);
                        }
                    }
                }
            }
        }
        usage
    }

    /// Each place, and whether that is a declaration. One may come several times.
    pub fn places(&self) -> impl Iterator<Item = (Place, bool)> {
        self.shaders.iter().flat_map(|Shader { reading, occurrences, .. }| {
            occurrences.values().filter_map(|Occurrence { range, is_declaration, .. }| {
                Some((reading.assembly.place(range.clone())?, *is_declaration))
            })
        })
    }

    fn number(&mut self, reading: &Arc<Reading>) -> usize {
        *self.numbers.entry(Arc::as_ptr(reading)).or_insert_with(|| {
            self.shaders.push(Shader {
                reading: reading.clone(),
                occurrences: BTreeMap::new(),
                ports: Vec::new(),
                sought: HashSet::default(),
            });
            self.shaders.len() - 1
        })
    }

    fn lead_to_name(&mut self, reading: &Arc<Reading>, offset: usize) {
        let number = self.number(reading);
        if !self.shaders[number].occurrences.contains_key(&offset) {
            self.leads.entry(number).or_default().offsets.push(offset);
        }
    }

    fn lead_to_port(&mut self, reading: &Arc<Reading>, port: &Port) {
        let number = self.number(reading);
        if self.shaders[number].sought.insert(port.clone()) {
            self.leads.entry(number).or_default().ports.push(port.clone());
        }
    }

    /// Adds the occurrences in one shader, and gives those that other shaders must spell alike.
    fn follow(&mut self, number: usize, Leads { mut offsets, ports: sought }: Leads) -> Vec<Place> {
        let shader = &mut self.shaders[number];
        let reading = shader.reading.clone();
        let guide = reading.survey.guide();
        let mut ports = guide.ports();
        offsets.extend(ports.iter().filter(|(port, _)| sought.contains(port)).map(|&(_, at)| at));

        let mut occurrences = guide.occurrences(&offsets);
        let mut shared = Vec::new();
        for declaration in occurrences.iter().filter(|occurrence| occurrence.is_declaration) {
            shared.extend(reading.assembly.word(declaration.range.clone()));
        }
        // A library may declare the name too, for the builds in which the shader does not.
        if !shared.is_empty() {
            let is_written =
                |each: &Occurrence| reading.assembly.place(each.range.clone()).is_some();
            occurrences.retain(|each| !each.is_dead || is_written(each));
        }
        shader.occurrences.extend(occurrences.into_iter().map(|each| (each.range.start, each)));

        ports.retain(|(port, offset)| {
            let is_new = shader.occurrences.contains_key(offset) && !shader.ports.contains(port);
            shader.ports.extend(is_new.then(|| port.clone()));
            is_new
        });
        shader.sought.extend(shader.ports.iter().cloned());
        for (port, _) in &ports {
            for partner in self.relations.partners(&reading) {
                self.lead_to_port(&partner, port);
            }
        }
        // Several shaders may each declare a uniform that a file which they all include uses.
        if !ports.is_empty() {
            for Occurrence { range, .. } in self.shaders[number].occurrences.values() {
                let is_as_written =
                    |word: &Place| written(word) == reading.assembly.spelling(range.clone());
                shared.extend(reading.assembly.word(range.clone()).filter(is_as_written));
            }
        }
        shared
    }

    /// Whether a name that starts at this offset of a reading is one of the occurrences.
    fn has(&self, reading: &Arc<Reading>, offset: usize) -> bool {
        let number = self.numbers.get(&Arc::as_ptr(reading));
        number.is_some_and(|&number| self.shaders[number].occurrences.contains_key(&offset))
    }
}

/// A script may also join the text that is there to other text, which makes another name.
fn starts_word(assembly: &Assembly, offset: usize) -> bool {
    let (before, after) = assembly.text().split_at(offset);
    let length = after.find(|c| !is_in_word(c)).unwrap_or(after.len());
    !before.ends_with(is_in_word) && assembly.word(offset..offset + length).is_some()
}
