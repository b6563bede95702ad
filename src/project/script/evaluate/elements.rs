//! The elements that a script can reach: those of the page that it is in, or that loads it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{Evaluator, Module, SUBJECT};
use crate::project::Project;
use crate::project::files::{Language, Text, stage};
use crate::project::passage::Origin;
use crate::project::script::literal::Quoting;
use crate::project::script::page::{self, Element};
use crate::project::script::rope::{Rope, Shape};
use crate::source::Map;

/// A script that has none of these reads no element.
const LOOKUPS: [&str; 3] = ["getElementById", "querySelector", "$("];
/// A page is looked for in a script's folder and in those above it, up to this many.
const MOST_FOLDERS: usize = 3;

/// For each script, the pages of one folder that load it and have elements that may be shaders.
struct Loaders(Map<PathBuf, Vec<Arc<Text>>>);

impl Loaders {
    fn of(project: &Project, folder: &Path) -> Self {
        let mut loaders = Map::<PathBuf, Vec<_>>::default();
        for name in project.host().list(folder).unwrap_or_default() {
            let path = folder.join(name);
            let is_page = Language::of(&path) == Some(Language::Html);
            let Some(Ok(file)) = is_page.then(|| project.find(&path)).flatten() else { continue };
            let elements = page::scripts(&file.content);
            if elements.iter().all(Element::is_code) {
                continue;
            }
            for element in &elements {
                let source = element.attribute("src").split('?').next().unwrap_or_default();
                if let Some(script) =
                    project.locate_file(&folder.join(source.trim_start_matches('/')))
                {
                    loaders.entry(script).or_default().push(file.clone());
                }
            }
        }
        Self(loaders)
    }
}

impl Evaluator<'_> {
    /// The subject if it is a page, or else the only page that loads it.
    pub fn page(&self) -> Option<&Module> {
        let find = || {
            let script = &self.modules[SUBJECT].file;
            if script.language == Language::Html {
                return Some(self.modules[SUBJECT].clone());
            }
            if !LOOKUPS.iter().any(|lookup| script.content.contains(lookup)) {
                return None;
            }
            let root = self.project.root(script);
            let folders = script.folder().ancestors().take(MOST_FOLDERS);
            let mut pages = Vec::new();
            for folder in folders.take_while(|folder| folder.starts_with(&root)) {
                let loaders = self.project.remember(folder, || Loaders::of(self.project, folder));
                pages.extend(loaders.0.get(&script.identity).into_iter().flatten().cloned());
            }
            let [file] = &pages[..] else { return None };
            Some(Module { table: self.tables.of(file), file: file.clone() })
        };
        self.page.get_or_init(find).as_ref()
    }

    /// The text of the `<script>` with this `id`.
    pub fn element(&mut self, id: &str) -> Option<Rc<Rope>> {
        let Module { file, table } = self.page()?.clone();
        Some(self.element_text(&file, &table.elements[*table.element_ids.get(id)?]))
    }

    pub fn element_text(&mut self, page: &Arc<Text>, element: &Element) -> Rc<Rope> {
        let whole = self.wholes.entry((page.identity.clone(), element.content.start));
        let whole = whole.or_insert_with(|| {
            let kind = element.attribute("type").to_ascii_lowercase();
            let is_marked =
                (kind.contains("shader") || kind.contains("glsl")) && !kind.contains("wgsl");
            let origin = Origin::new(page, element.content.clone());
            let mut rope = Rope::new(Shape::Written(Quoting::Raw), origin).marked_if(is_marked);
            rope.stage =
                stage::from_identifier(&kind).or(stage::from_identifier(element.attribute("id")));
            Rc::new(rope)
        });
        whole.clone()
    }
}
