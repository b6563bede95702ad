//! What a script shows besides its shaders.

use super::evaluate::{Evaluator, Place, SUBJECT, Value};
use super::table::{Key, Kind, NodeId, Table};
use super::variants::{Decisions, Source};
use super::{Chunk, Script, look, origins};
use crate::project::passage::{Origin, Passage};
use crate::source::Set;

/// The objects in which libraries look for what a shader includes.
const CHUNK_TABLES: [&str; 2] = ["ShaderChunk", "IncludesShadersStore"];
/// A longer word is data, and a longer string names no file.
const LONGEST_WORD: usize = 64;
const LONGEST_PATH: usize = 1024;

/// `covered` has the strings that are in snippets.
pub fn add(script: &mut Script, evaluator: &mut Evaluator, covered: &Set<Source>) {
    let table = evaluator.modules[SUBJECT].table.clone();
    let loaded = table.loaded.iter().filter_map(|address| origins::loaded_package(address));
    script.packages.extend(loaded.map(str::to_owned));
    let mut reader = Reader { script, evaluator, table: &table };
    for address in &table.loaded {
        reader.note_file(address);
    }
    for node in 0..table.nodes.len() {
        reader.read(node, covered);
    }
    for variable in table.variables.iter().filter(|variable| is_for_macros(&variable.name)) {
        variable.writes.iter().for_each(|write| reader.note_macros(write.value));
    }
    script.packages.sort();
    script.packages.dedup();
    script.shader_files.sort();
    script.shader_files.dedup();
}

/// As `defines` and `shaderDefines` are.
fn is_for_macros(name: &str) -> bool {
    name == "defines" || name.ends_with("Defines")
}

struct Reader<'a, 'p> {
    script: &'a mut Script,
    evaluator: &'a mut Evaluator<'p>,
    table: &'a Table,
}

impl Reader<'_, '_> {
    fn place(&mut self, node: NodeId) -> Place {
        self.evaluator.general_place(SUBJECT, node)
    }

    fn value(&mut self, node: NodeId) -> Value {
        let place = self.place(node);
        self.evaluator.at(place)
    }

    fn read(&mut self, node: NodeId, covered: &Set<Source>) {
        let table = self.table;
        match table.kind(node) {
            Kind::Import(specifier) => {
                let file = &self.evaluator.modules[SUBJECT].file;
                let package = origins::imported_package(self.evaluator.project, file, specifier);
                self.script.packages.extend(package.map(str::to_owned));
                self.note_file(specifier);
            }
            Kind::Literal { .. } => self.read_string(node, covered),
            Kind::Object(fields) => {
                for field in fields {
                    let Key::Named(name) = &field.key else { continue };
                    self.note_word(name);
                    if is_for_macros(name) {
                        self.note_macros(field.value);
                    }
                }
            }
            Kind::Class(class) => class.members.iter().for_each(|field| self.note_flag(&field.key)),
            Kind::Store { object, key, value, .. } => {
                self.note_flag(key);
                self.read_store(*object, key, *value);
            }
            Kind::Call { callee, arguments, .. } => {
                let Kind::Member { object, key: Key::Named(method) } = table.kind(*callee) else {
                    return;
                };
                if let ("replace" | "replaceAll", Some(&pattern)) =
                    (method.as_str(), arguments.first())
                {
                    self.note_pattern(pattern);
                } else if table.last_name(*object).is_some_and(|name| is_for_macros(name)) {
                    let count = if method == "push" { arguments.len() } else { 1 };
                    arguments.iter().take(count).for_each(|&argument| self.note_macros(argument));
                }
            }
            _ => {}
        }
    }

    fn read_string(&mut self, node: NodeId, covered: &Set<Source>) {
        let file = self.evaluator.modules[SUBJECT].file.clone();
        let origin = Origin::new(&file, self.table.nodes[node].range.clone());
        let written = &file.content[origin.range.clone()];
        if covered.contains(&Source::of(&origin)) {
            return;
        }
        if written.len() <= LONGEST_PATH && !written.ends_with(".js") {
            self.note_file(written);
        }
        let text = written.replace("\\n", "\n").replace("\\t", "\t");
        look::words(&text).for_each(|word| self.note_word(word));
        let defined = text.split("#define").skip(1).filter_map(|rest| look::words(rest).next());
        self.script.macros.extend(defined.map(str::to_owned));
    }

    fn read_store(&mut self, object: NodeId, key: &Key, value: NodeId) {
        if matches!(key, Key::Named(name) if is_for_macros(name)) {
            self.note_macros(value);
        }
        let Some(holder) = self.table.last_name(object) else { return };
        let is_chunk = CHUNK_TABLES.contains(&holder.as_str());
        if !is_chunk && !is_for_macros(holder) {
            return;
        }
        let place = self.place(value);
        let entries = match (self.evaluator.key_name(place.frame, key), self.value(value)) {
            (Some(name), _) => vec![(name, place)],
            (None, Value::Object(source)) if matches!(key, Key::Spread) => {
                self.evaluator.fields(source).listed
            }
            _ => Vec::new(),
        };
        for (name, place) in entries {
            if !is_chunk {
                self.script.macros.extend(look::words(&name).next().map(str::to_owned));
                continue;
            }
            let passage = match self.evaluator.at(place) {
                Value::Text(text) if self.evaluator.spend_on(&text) => {
                    text.variant(Decisions::new()).passage
                }
                _ => {
                    let mut hole = Passage::default();
                    hole.push_hole(self.evaluator.origin(place));
                    hole
                }
            };
            self.script.chunks.push(Chunk {
                table: holder.to_string(),
                name: name.to_string(),
                passage,
            });
        }
    }

    /// A field in capitals may be a material's switch for the macro of that name.
    fn note_flag(&mut self, key: &Key) {
        if let Key::Named(name) = key
            && !name.contains(char::is_lowercase)
        {
            self.note_word(name);
        }
    }

    fn note_word(&mut self, word: &str) {
        if word.len() <= LONGEST_WORD && !self.script.words.contains(word) {
            self.script.words.insert(word.to_owned());
        }
    }

    fn note_file(&mut self, name: &str) {
        let file = &self.evaluator.modules[SUBJECT].file;
        self.script.shader_files.extend(origins::shader_file(self.evaluator.project, file, name));
    }

    /// The keys of an object, or the first word of a text or of each text in a list.
    fn note_macros(&mut self, node: NodeId) {
        let values = match self.value(node) {
            Value::Object(object) => {
                let names = self.evaluator.fields(object).listed;
                let first_words = names.iter().filter_map(|(name, _)| look::words(name).next());
                return self.script.macros.extend(first_words.map(str::to_owned));
            }
            Value::List(items) if self.evaluator.spend(items.len()) => {
                items.iter().flatten().map(|&item| self.evaluator.at(item)).collect()
            }
            other => vec![other],
        };
        for value in values {
            let Value::Text(text) = value else { continue };
            for variant in
                self.evaluator.spend_on(&text).then(|| text.variants()).into_iter().flatten()
            {
                let name = look::words(variant.passage.text()).find(|word| *word != "define");
                self.script.macros.extend(name.map(str::to_owned));
            }
        }
    }

    fn note_pattern(&mut self, pattern: NodeId) {
        let text = match self.value(pattern) {
            // A class such as `\b` is no part of the word after it.
            Value::Regex(regex) => regex.source.replace("\\b", " ").replace("\\s", " "),
            other => other.name().unwrap_or_default(),
        };
        // A text that stands in GLSL as it is marks a place, and is no placeholder.
        if !text.contains([';', '#']) && !look::Look::of(&text).has_entry {
            self.script.macros.extend(look::words(&text).map(str::to_owned));
        }
    }
}
