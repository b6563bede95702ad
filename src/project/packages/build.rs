//! What a bundler's configuration says of shaders and aliases. The script is not run, so only what
//! is written out in it counts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    CallExpression, Expression, ObjectExpression, ObjectProperty, StringLiteral, TemplateElement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::aliases::Alias;
use crate::project::Project;
use crate::project::files::Language;
use crate::project::files::{nesting, stack};
use crate::project::settings::Plugin;

/// How the names of the configurations beside a `package.json` start.
#[rustfmt::skip]
const NAME_STARTS: [&str; 9] = [
    "vite.config.", "astro.config.", "nuxt.config.", "svelte.config.", "vue.config.", "next.config.",
    "rollup.config.", "rspack.config.", "webpack.",
];

const VITE_PLUGIN: &str = "vite-plugin-glsl";
const OWN_PLUGIN: &str = "chamfer/vite";
/// What a configuration may call either.
const PLUGIN_WORDS: [&str; 2] = ["glsl", "chamfer"];

#[derive(Clone, Default)]
pub struct Build {
    /// That of `package.json`, which paths start from.
    folder: PathBuf,
    pub(super) aliases: Vec<Alias>,
    pub plugin: Plugin,
    /// It has Chamfer's own plug-in, which a dependency on the package does not show.
    has_own_plugin: bool,
    /// shader-loader's `chunkPath`.
    pub chunk_folder: Option<PathBuf>,
}

impl Project {
    /// That of the nearest package at or above the folder that has a configuration.
    pub fn build(&self, folder: &Path) -> Option<Arc<Build>> {
        let written = self.above(folder).manifests.iter().find_map(|manifest| {
            let read = || self.read_build(&manifest.folder).map(Arc::new);
            Option::clone(&self.remember(&manifest.folder, read))
        });
        let Some(plugin) = self.plugin.clone() else { return written };
        let written = written.map(Arc::unwrap_or_clone).unwrap_or_default();
        Some(Arc::new(Build { plugin, has_own_plugin: true, ..written }))
    }

    /// Whether the files of a folder go through vite-plugin-glsl, or Chamfer's stand-in for it.
    pub fn has_vite_plugin(&self, folder: &Path) -> bool {
        self.package(folder, VITE_PLUGIN).is_some()
            || self.build(folder).is_some_and(|build| build.has_own_plugin)
    }

    fn read_build(&self, folder: &Path) -> Option<Build> {
        let mut names = self.disk.list(folder);
        names.retain(|name| {
            NAME_STARTS.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
                && Language::of(Path::new(name)) == Some(Language::Script)
        });
        let mut build = Build { folder: folder.to_owned(), ..Build::default() };
        for file in names.iter().filter_map(|name| self.find(&folder.join(name))?.ok()) {
            if nesting::is_too_deep(&file.content, SourceType::ts()) {
                continue;
            }
            let read = stack::with_room_for(self.host(), &file.content, || {
                let allocator = Allocator::default();
                let parsed = Parser::new(&allocator, &file.content, SourceType::ts()).parse();
                Reader { build: &mut build, is_in_plugin: false, depth: 0 }
                    .visit_program(&parsed.program);
            });
            // A configuration that cannot be read says nothing, as one that cannot be parsed.
            read.unwrap_or_default();
        }
        (!names.is_empty()).then_some(build)
    }
}

struct Reader<'b> {
    build: &'b mut Build,
    /// Among the arguments of a function with one of [`PLUGIN_WORDS`] in its name.
    is_in_plugin: bool,
    depth: usize,
}

impl<'a> Visit<'a> for Reader<'_> {
    /// A long chain of `+` or `.` makes a deep tree, though the parser does not recurse for it.
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < nesting::MOST_DEPTH {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let was_in_plugin = self.is_in_plugin;
        let name = call.callee_name().unwrap_or_default().to_lowercase();
        self.is_in_plugin |= PLUGIN_WORDS.iter().any(|word| name.contains(word));
        walk::walk_call_expression(self, call);
        self.is_in_plugin = was_in_plugin;
    }

    fn visit_string_literal(&mut self, string: &StringLiteral<'a>) {
        self.build.has_own_plugin |= string.value == OWN_PLUGIN;
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        let value = &property.value;
        let build = &mut *self.build;
        match property.key.static_name().as_deref() {
            Some("alias") => build.add_aliases(value),
            Some("root") if self.is_in_plugin => build.plugin.root = Some(build.path_in(value)),
            Some("defaultExtension") => build.plugin.default_extension = strings_in(value).pop(),
            Some("removeDuplicatedImports") => {
                build.plugin.includes_once =
                    !matches!(value, Expression::BooleanLiteral(flag) if !flag.value);
            }
            Some("importKeywords" | "importKeyword") => {
                build.plugin.include_words = strings_in(value)
            }
            Some("chunkPath") => build.chunk_folder = Some(build.path_in(value)),
            _ => walk::walk_object_property(self, property),
        }
    }
}

impl Build {
    /// From `{ name: path }`, or from `[{ find: name, replacement: path }]`.
    fn add_aliases(&mut self, table: &Expression<'_>) {
        match table {
            Expression::ObjectExpression(object) => {
                fields(object).for_each(|(name, path)| self.add_alias(&name, path));
            }
            Expression::ArrayExpression(list) => {
                for entry in list.elements.iter().filter_map(|entry| entry.as_expression()) {
                    let Expression::ObjectExpression(entry) = entry else { continue };
                    let field = |wanted| fields(entry).find(|(key, _)| key == wanted);
                    if let Some((_, Expression::StringLiteral(name))) = field("find")
                        && let Some((_, path)) = field("replacement")
                    {
                        self.add_alias(&name.value, path);
                    }
                }
            }
            _ => {}
        }
    }

    fn add_alias(&mut self, name: &str, path: &Expression<'_>) {
        // webpack's `$` says that the name has nothing after it.
        let name = name.trim_end_matches(['/', '$']);
        let folder = self.path_in(path);
        for (pattern, target) in [(name.to_owned(), ""), (format!("{name}/*"), "*")] {
            self.aliases.push(Alias { pattern, folder: folder.clone(), target: target.to_owned() });
        }
    }

    /// The strings of something like `path.resolve(__dirname, 'src', 'shaders')`, end to end.
    fn path_in(&self, value: &Expression<'_>) -> PathBuf {
        let mut path = self.folder.clone();
        path.extend(
            strings_in(value)
                .iter()
                .flat_map(|part| part.split('/'))
                .filter(|step| !step.is_empty()),
        );
        path
    }
}

fn fields<'o, 'a>(
    object: &'o ObjectExpression<'a>,
) -> impl Iterator<Item = (String, &'o Expression<'a>)> {
    let properties = object.properties.iter().filter_map(|property| property.as_property());
    properties
        .filter_map(|property| Some((property.key.static_name()?.into_owned(), &property.value)))
}

fn strings_in(value: &Expression<'_>) -> Vec<String> {
    let mut strings = Strings::default();
    strings.visit_expression(value);
    strings.found
}

#[derive(Default)]
struct Strings {
    found: Vec<String>,
    depth: usize,
}

impl<'a> Visit<'a> for Strings {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < nesting::MOST_DEPTH {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    /// The string in `require('path').resolve(...)` is no part of the path.
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.visit_arguments(&call.arguments);
    }

    fn visit_string_literal(&mut self, string: &StringLiteral<'a>) {
        self.found.push(string.value.to_string());
    }

    fn visit_template_element(&mut self, element: &TemplateElement<'a>) {
        self.found.push(element.value.raw.to_string());
    }
}
