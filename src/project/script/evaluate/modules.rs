//! What a script takes from other files, and from its page.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{Evaluator, External, FrameId, ModuleId, SUBJECT, Value};
use crate::project::files::{Language, PACKAGES, Text, stage};
use crate::project::memo::Memo;
use crate::project::packages::Specifier;
use crate::project::passage::Origin;
use crate::project::script::literal::Quoting;
use crate::project::script::page::Element;
use crate::project::script::rope::{Rope, Shape};
use crate::project::script::table::{Name, Table};
use crate::project::script::{origins, parse};
use crate::source::Set;

#[derive(Clone)]
pub struct Module {
    pub file: Arc<Text>,
    pub table: Arc<Table>,
}

/// The scripts that have been parsed, by identity.
#[derive(Default)]
pub struct Tables(Memo<PathBuf, Module>);

impl Tables {
    pub fn of(&self, file: &Arc<Text>) -> Arc<Table> {
        let parse = || Arc::new(parse::table(file));
        let known =
            self.0.get(file.identity.clone(), || Module { file: file.clone(), table: parse() });
        // A file may be read twice, and change in between.
        let is_same = Arc::ptr_eq(&known.file, file) || known.file.content == file.content;
        if is_same { known.table } else { parse() }
    }
}

impl Evaluator<'_> {
    pub(super) fn import(&mut self, frame: FrameId, specifier: &str) -> Value {
        let importer = self.module(frame).file.clone();
        if let Some(identity) = origins::shader_file(self.project, &importer, specifier) {
            return self.whole_file(&identity).map_or(Value::Unknown, Value::Text);
        }
        let package = origins::imported_package(self.project, &importer, specifier);
let external = External { package: package.map(Name::from), name: None }.into();
        // A library's own code is not followed: what it does to a shader is known as data.
        let kind = Specifier::of(specifier);
        if let Specifier::Package { name, .. } = kind
            && self.project.package(importer.folder(), name).is_some()
        {
            return external;
        }
        let Some(identity) = self.project.resolve_import(importer.folder(), specifier) else {
            return external;
        };
        if stage::is_shader_name(&identity) {
            return self.whole_file(&identity).map_or(Value::Unknown, Value::Text);
        }
let is_copy = package.is_some() && !matches!(kind, Specifier::Package { .. });
        if is_copy || is_installed(&identity) && !is_installed(&importer.identity) {
            return external;
        }
        let Some(module) = self.load(identity) else { return external };
        match self.modules[module].table.whole_export {
            Some(node) => {
                let place = self.general_place(module, node);
                self.at(place)
            }
            None => Value::Module(module),
        }
    }

    fn load(&mut self, identity: PathBuf) -> Option<ModuleId> {
        if let Some(&known) = self.module_ids.get(&identity) {
            return Some(known);
        }
        if Language::of(&identity) != Some(Language::Script) {
            return None;
        }
        let file = self.project.find(&identity)?.ok()?;
        self.modules.push(Module { table: self.tables.of(&file), file });
        self.module_ids.insert(identity, self.modules.len() - 1);
        Some(self.modules.len() - 1)
    }

    pub(super) fn export(&mut self, module: ModuleId, name: &Name) -> Value {
        let mut seen = Set::from_iter([module]);
        let mut pending = vec![module];
        let mut external = Vec::new();
        while let Some(next) = pending.pop().filter(|_| self.spend(1)) {
            let table = self.modules[next].table.clone();
            if let Some(&node) = table.exports.get(name) {
                let place = self.general_place(next, node);
                return self.at(place);
            }
            // Without a default export, the default of a CommonJS module is all of it.
            if name == "default" {
                return Value::Module(module);
            }
            for &node in &table.reexports {
                let place = self.general_place(next, node);
                match self.at(place) {
                    Value::Module(inner) if seen.insert(inner) => pending.push(inner),
                    Value::External(library) => external.push(library.package.clone()),
                    _ => {}
                }
            }
        }
        let package = if external.len() == 1 { external.pop().flatten() } else { None };
        External { package, name: Some(name.clone()) }.into()
    }

    /// The text of the shader file that a string names.
    pub fn named_file(&mut self, frame: FrameId, path: &Value) -> Option<Rc<Rope>> {
        let Value::Text(rope) = path else { return None };
        if rope.is_file() {
            return Some(rope.clone());
        }
        let file = self.module(frame).file.clone();
        // In a function of another file, the name is still as the caller wrote it.
        let found = [&rope.origin.file, &file]
            .into_iter()
            .find_map(|namer| origins::shader_file(self.project, namer, &rope.path()?));
        self.whole_file(&found?)
    }

    fn whole_file(&mut self, identity: &Path) -> Option<Rc<Rope>> {
        let file = self.project.find(identity)?.ok()?;
        let whole = self.wholes.entry((file.identity.clone(), 0)).or_insert_with(|| {
            let length = file.content.strip_prefix('\u{feff}').unwrap_or(&file.content).len();
            let origin = Origin::new(&file, file.content.len() - length..file.content.len());
            let mut rope = Rope::new(Shape::Written(Quoting::Verbatim), origin).marked_if(true);
            rope.stage = stage::from_path(&file);
            Rc::new(rope)
        });
        Some(whole.clone())
    }

    /// The text of the `<script>` with this `id` in the page.
    pub fn element(&mut self, id: &str) -> Option<Rc<Rope>> {
        let table = self.modules[SUBJECT].table.clone();
        Some(self.element_text(&table.elements[*table.element_ids.get(id)?]))
    }

    pub fn element_text(&mut self, element: &Element) -> Rc<Rope> {
        let file = &self.modules[SUBJECT].file;
        let whole = self.wholes.entry((file.identity.clone(), element.content.start));
        let whole = whole.or_insert_with(|| {
            let kind = element.attribute("type").to_ascii_lowercase();
            let is_marked =
                (kind.contains("shader") || kind.contains("glsl")) && !kind.contains("wgsl");
            let origin = Origin::new(file, element.content.clone());
            let mut rope = Rope::new(Shape::Written(Quoting::Raw), origin).marked_if(is_marked);
            rope.stage =
                stage::from_identifier(&kind).or(stage::from_identifier(element.attribute("id")));
            Rc::new(rope)
        });
        whole.clone()
    }
}

fn is_installed(identity: &Path) -> bool {
    identity.components().any(|part| part == Component::Normal(PACKAGES.as_ref()))
}
