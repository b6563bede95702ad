//! Which shaders of a project include a file.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::Stage;
use crate::project::assemble::{Snippet, assemble};
use crate::project::cache::{Project, lock};
use crate::project::files::{Text, Walk};

/// A file outside any project may lie in a home folder, which is not to be read whole.
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone, PartialEq)]
struct Includer {
    file: PathBuf,
    /// Which of the file's shaders it is.
    number: usize,
    seems_to_have_main: bool,
    bytes: usize,
}

/// By a project's root, and then by the included file. A root is searched when it is first asked of.
#[derive(Default)]
pub struct Includers(Mutex<HashMap<PathBuf, HashMap<PathBuf, Vec<Includer>>>>);

impl Includers {
    /// Each with whether it has `main`; those that do come first, and then the most complete.
    pub fn of(&self, project: &Project, file: &Text) -> Vec<(Arc<Snippet>, bool)> {
        if !project.host().exists(&file.identity) && !project.unsaved.contains_key(&file.identity) {
            return Vec::new();
        }
        let mut roots = lock(&self.0);
        let known =
            roots.entry(project.root(file)).or_insert_with_key(|root| search(project, root));
        let mut found = known.get(&file.identity).cloned().unwrap_or_default();
        drop(roots);
        found.sort_by_key(|it| (!it.seems_to_have_main).then_some(Reverse(it.bytes)));
        let load = |it: Includer| {
            Some((
                Snippet::all_in(&project.find(&it.file)?.ok()?).into_iter().nth(it.number)?,
                it.seems_to_have_main,
            ))
        };
        found.into_iter().filter_map(load).collect()
    }
}

fn search(project: &Project, root: &Path) -> HashMap<PathBuf, Vec<Includer>> {
    let (mut walk, mut includers) = (Walk::default(), HashMap::<_, Vec<Includer>>::new());
    walk.add(project.host(), root, MOST_ENTRIES);
    let mut unsaved: Vec<_> = project.unsaved.values().cloned().collect();
    unsaved.sort_by(|a, b| a.identity.cmp(&b.identity));
    let saved = walk.files.into_iter().flatten().flat_map(|path| Text::read(project.host(), &path));
    for file in
        unsaved.into_iter().chain(saved.filter(|it| !project.unsaved.contains_key(&it.identity)))
    {
        let Some(settings) = project.settings(&file).ok().filter(|it| !it.skip) else { continue };
        for (at, snippet) in
            Snippet::all_in(&file).iter().enumerate().filter(|it| it.1.text().contains("include"))
        {
            let assembly = assemble(
                project,
                snippet,
                snippet.stage.unwrap_or(Stage::Fragment),
                settings.clone(),
            );
            let includer = Includer {
                file: file.identity.clone(),
                number: at,
                seems_to_have_main: assembly.text.lines().any(defines_main),
                bytes: assembly.text.len(),
            };
            for included in assembly.files().filter(|it| it.identity != file.identity) {
                let known = includers.entry(included.identity.clone()).or_default();
                known.extend((known.last() != Some(&includer)).then(|| includer.clone()));
            }
        }
    }
    includers
}

fn defines_main(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or_default();
    code.split_once("void").is_some_and(|it| it.1.trim_start().starts_with("main"))
}
