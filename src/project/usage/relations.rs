//! Which shaders have a file's text, and which are drawn with a shader.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use crate::Stage;
use crate::project::files::{Text, native_stage};
use crate::project::partners::{self, Folder, Relation};
use crate::project::review::{Reading, Reviewer};

type Readings = Vec<Arc<Reading>>;

/// It keeps what it has found, by the identities of the files and folders.
pub struct Relations<'a> {
    pub reviewer: &'a Reviewer<'a>,
    files: HashMap<PathBuf, Rc<Shaders>>,
    having: HashMap<PathBuf, Rc<Readings>>,
    folders: HashMap<PathBuf, Folder>,
}

/// Those that one file puts together.
#[derive(Default)]
pub struct Shaders {
    pub all: Readings,
    programs: HashMap<usize, Readings>,
    /// The whole ones that are in no program, by their stage, and then by where their text starts.
    unpaired: HashMap<Stage, HashMap<usize, Readings>>,
}

impl<'a> Relations<'a> {
    pub fn new(reviewer: &'a Reviewer<'a>) -> Self {
        Self {
            reviewer,
            files: HashMap::default(),
            having: HashMap::default(),
            folders: HashMap::default(),
        }
    }

    pub fn shaders_of(&mut self, file: &Arc<Text>) -> Rc<Shaders> {
        let read = || Rc::new(Shaders::new(self.reviewer.own_readings(file)));
        self.files.entry(file.identity.clone()).or_insert_with(read).clone()
    }

    /// Its own, and those of other files.
    pub fn having(&mut self, file: &Arc<Text>) -> Rc<Readings> {
        let own = self.shaders_of(file);
        let all = || Rc::new([own.all.clone(), self.reviewer.hosts(file)].concat());
        self.having.entry(file.identity.clone()).or_insert_with(all).clone()
    }

    /// The shaders of the other stage that its script, its file or its file's name puts it with.
    pub fn partners(&mut self, reading: &Arc<Reading>) -> Readings {
        let shaders = self.shaders_of(&reading.assembly.root.file);
        let own = shaders.partners(reading);
        if !own.is_empty() || shaders.all.len() > 1 {
            return own;
        }
        let pipeline = self.rest_of_pipeline(reading);
        if !pipeline.is_empty() {
            return pipeline;
        }
        let fitting = |own: &_, relation| Ok::<_, Infallible>(self.beside(own, relation));
        let Ok(beside) = partners::choose(reading, fitting);
        beside
    }

    /// The other shaders of a native program that has a stage between the usual two.
    fn rest_of_pipeline(&mut self, own: &Reading) -> Readings {
        let project = self.reviewer.project();
        let mut others = Vec::new();
        if own.survey.spec().is_native() {
            let exists = |path: &Path| project.locate_file(path).is_some();
            for path in native_stage::rest_of_pipeline(&own.assembly.root.file.identity, exists) {
                if let Some(Ok(other)) = project.find(&path) {
                    others.extend(self.shaders_of(&other).all.iter().cloned());
                }
            }
        }
        others
    }

    /// Unlike a translation it does not ask that the two link, since either may be half written.
    fn beside(&mut self, own: &Arc<Reading>, relation: Relation) -> Readings {
        let project = self.reviewer.project();
        let file = &own.assembly.root.file;
        let list = || self.reviewer.folder(file.folder());
        let folder = self.folders.entry(file.folder().to_owned()).or_insert_with(list);
        let mut fitting = Vec::new();
        for path in folder.related(&file.identity, own.assembly.stage, relation) {
            if let Some(Ok(other)) = project.find(&path)
                && let [only] = &self.shaders_of(&other).all[..]
                && only.assembly.stage != own.assembly.stage
                && (only.assembly.root.stage.is_some() || only.is_whole && !only.lacks_stage)
            {
                fitting.push(only.clone());
            }
        }
        fitting
    }
}

impl Shaders {
    fn new(all: Readings) -> Self {
        let mut shaders = Self::default();
        for reading in &all {
            let root = &reading.assembly.root;
            if let Some(program) = root.program {
                shaders.programs.entry(program).or_default().push(reading.clone());
            } else if reading.is_whole {
                let of_stage = shaders.unpaired.entry(reading.assembly.stage).or_default();
                of_stage.entry(root.extent.start).or_default().push(reading.clone());
            }
        }
        Self { all, ..shaders }
    }

    fn partners(&self, reading: &Reading) -> Readings {
        let root = &reading.assembly.root;
        let stage = reading.assembly.stage;
        if let Some(program) = root.program {
            let members = self.programs.get(&program).into_iter().flatten();
            return members.filter(|other| other.assembly.stage != stage).cloned().collect();
        }
        let own_count = self.unpaired.get(&stage).map_or(0, HashMap::len);
        let others = self.unpaired.iter().find(|(other, _)| **other != stage);
        let Some((_, others)) = others.filter(|_| reading.is_whole) else { return Vec::new() };
        match others.get(&root.extent.start) {
            // One text has both stages.
            Some(same_text) => same_text.clone(),
            // Where a stage has just one shader, all of the other stage must go with that.
            None if own_count == 1 || others.len() == 1 => {
                others.values().flatten().cloned().collect()
            }
            None => Vec::new(),
        }
    }
}
