//! The places at which a script surely names a uniform, an attribute or their like.

use std::ops::Range;
use std::sync::Arc;

use super::Scripts;
use super::evaluate::{Evaluator, SUBJECT, Value};
use super::table::{Field, Key, Kind, NodeId, Table};
use crate::analysis::{Port, PortKind};
use crate::lang::words::is_in_word;
use crate::project::Project;
use crate::project::files::Text;
use crate::project::passage::Origin;
use crate::source::{Map, Set};

/// The methods that take a port's name, with the number of that argument.
static LOOKUPS: [(&str, usize, PortKind); 6] = [
    ("getUniformLocation", 1, PortKind::Uniform),
    ("getUniformBlockIndex", 1, PortKind::Block),
    ("getAttribLocation", 1, PortKind::Attribute),
    ("bindAttribLocation", 2, PortKind::Attribute),
    ("getFragDataLocation", 1, PortKind::FragmentOutput),
    // p5.js
    ("setUniform", 0, PortKind::Uniform),
];
/// The option, beside a shader's text, that has the values of its uniforms by their names.
const UNIFORMS: &str = "uniforms";
pub const QUOTES: [char; 3] = ['"', '\'', '`'];

pub struct Mention {
    pub range: Range<usize>,
    /// It is both a key and the variable that has its value, as in `{ time }`.
    pub is_shorthand: bool,
}

impl Scripts {
    /// For a script in which all shaders with this port have some of the texts `shaders`.
    /// None is given that could not safely become `new`.
    pub fn mentions(
        &self,
        project: &Project,
        file: &Arc<Text>,
        port: &Port,
        new: &str,
        shaders: &[Origin],
    ) -> Vec<Mention> {
        let evaluator = Evaluator::new(project, &self.tables, file);
        let table = evaluator.modules[SUBJECT].table.clone();
        let mut finder = Finder {
            evaluator,
            table: &table,
            code: &file.content,
            name: &port.name,
            materials: Set::default(),
            values: Set::default(),
            holders: Map::default(),
        };
        let nodes = 0..table.nodes.len();
        let lookups = nodes.clone().filter_map(|node| finder.lookup(node, port));
        let (mut found, programs): (Vec<_>, Set<_>) = lookups.unzip();
        // Some of those programs may have a shader that is out of sight.
        let distinct =
            Set::from_iter(shaders.iter().map(|own| (&own.file.identity, own.range.start)));
        if programs.len() > distinct.len() {
            found.clear();
        }
        if port.kind == PortKind::Uniform {
            found.extend(nodes.clone().filter_map(|node| finder.key(node, new, shaders)));
            found.extend(nodes.filter_map(|node| finder.access(node)));
        }
        found
    }
}

struct Finder<'a> {
    evaluator: Evaluator<'a>,
    table: &'a Table,
    code: &'a str,
    name: &'a str,
    /// The objects that have one of the shaders, and the uniform under [`UNIFORMS`].
    materials: Set<NodeId>,
    /// The objects that those have there.
    values: Set<NodeId>,
    /// Whether a variable or a member, by the first value that it is given, holds only those.
    holders: Map<NodeId, bool>,
}

impl<'a> Finder<'a> {
    fn plain(&self, start: usize) -> Mention {
        Mention { range: start..start + self.name.len(), is_shorthand: false }
    }

    /// `getUniformLocation(program, "name")`, also with a subscript or a field after the name.
    /// It gives the program too, as that is written.
    fn lookup(&self, node: NodeId, port: &Port) -> Option<(Mention, &'a str)> {
        let table = self.table;
        let Kind::Call { callee, arguments, .. } = table.kind(node) else { return None };
        let method = table.last_name(*callee)?.as_str();
        let (_, number, _) =
            LOOKUPS.iter().find(|(own, _, kind)| *own == method && *kind == port.kind)?;
        let whole = *arguments.get(*number)?;
        let first = match table.kind(whole) {
            Kind::Template { parts, .. } | Kind::Sum(parts) => *parts.first()?,
            _ => whole,
        };
        let range = &table.nodes[first].range;
        let rest = self.code[range.clone()].strip_prefix(self.name)?;
        let ends_there = rest.starts_with(['[', '.']) || rest.is_empty() && first == whole;
        // Where the name comes first, the call is a method of the program.
        let program = if *number == 0 { *callee } else { arguments[0] };
        (ends_there && matches!(table.kind(first), Kind::Literal { .. }))
            .then(|| (self.plain(range.start), &self.code[table.nodes[program].range.clone()]))
    }

    /// `{ fragmentShader, uniforms: { name: ... } }`
    fn key(&mut self, node: NodeId, new: &str, shaders: &[Origin]) -> Option<Mention> {
        let table = self.table;
        let Kind::Object(options) = table.kind(node) else { return None };
        let values = self.object(value_of(options, UNIFORMS)?)?;
        let Kind::Object(fields) = table.kind(values) else { return None };
        let mention = self.key_before(&table.nodes[value_of(fields, self.name)?].range)?;
        if value_of(fields, new).is_some()
            || !options.iter().any(|option| self.is_among(option.value, shaders))
            || self.is_exported(values)
        {
            return None;
        }
        self.materials.insert(node);
        self.values.insert(values).then_some(mention)
    }

    /// Another script may give such an object to shaders of its own.
    fn is_exported(&mut self, object: NodeId) -> bool {
        let table = self.table;
        let mut exported = table.exports.values().chain(&table.whole_export);
        exported.any(|&node| self.object(node) == Some(object))
    }

    /// The table has the place of a field's value, but not that of its key.
    fn key_before(&self, value: &Range<usize>) -> Option<Mention> {
        let before = self.code[..value.start].trim_end();
        let Some(key) = before.strip_suffix(':') else {
            let is_shorthand =
                before.ends_with(['{', ',']) && self.code[value.clone()] == *self.name;
            return is_shorthand.then(|| Mention { range: value.clone(), is_shorthand });
        };
        let lead = key.trim_end().trim_end_matches(QUOTES).strip_suffix(self.name)?;
        (!lead.ends_with(is_in_word)).then(|| self.plain(lead.len()))
    }

    /// `values.name`, or `material.uniforms.name`.
    fn access(&mut self, node: NodeId) -> Option<Mention> {
        let table = self.table;
        let (Kind::Member { object, key } | Kind::Store { object, key, .. }) = table.kind(node)
        else {
            return None;
        };
        if !is_named(key, self.name) {
            return None;
        }
        let is_own = self.object(*object).is_some_and(|found| self.values.contains(&found))
            || matches!(table.kind(*object), Kind::Member { object: holder, key }
                if is_named(key, UNIFORMS) && self.holds_material(*holder));
        let after = &self.code[table.nodes[*object].range.end..];
        let key = after.trim_start_matches(|c: char| {
            c.is_whitespace() || "!?.[".contains(c) || QUOTES.contains(&c)
        });
        let is_written =
            key.strip_prefix(self.name).is_some_and(|rest| !rest.starts_with(is_in_word));
        (is_own && is_written).then(|| self.plain(self.code.len() - key.len()))
    }

    /// Whether a variable or a member is given nothing but what calls make of the materials.
    fn holds_material(&mut self, holder: NodeId) -> bool {
        let table = self.table;
        let stored = |&store: &NodeId| match *table.kind(store) {
            Kind::Store { value, .. } => value,
            _ => store,
        };
        let (writes, stores) = match table.kind(holder) {
            Kind::Read(variable) => (&table.variables[*variable].writes[..], &[][..]),
            Kind::Member { object, key: Key::Named(name) }
                if matches!(table.kind(*object), Kind::This(_)) =>
            {
                (&[][..], table.stores.get(name).map_or(&[][..], Vec::as_slice))
            }
            _ => return false,
        };
        let given = writes.iter().map(|write| write.value).chain(stores.iter().map(stored));
        let mut given =
            given.filter(|&value| !matches!(table.kind(value), Kind::Nothing)).peekable();
        let Some(&first) = given.peek() else { return false };
        if let Some(&known) = self.holders.get(&first) {
            return known;
        }
        let holds = given.all(|value| match table.kind(value) {
            Kind::Call { arguments, .. } => arguments.iter().any(|&argument| {
                self.object(argument).is_some_and(|found| self.materials.contains(&found))
            }),
            _ => false,
        });
        self.holders.insert(first, holds);
        holds
    }

    fn value(&mut self, node: NodeId) -> Value {
        let place = self.evaluator.general_place(SUBJECT, node);
        self.evaluator.at(place)
    }

    /// The object of this script that a node comes to.
    fn object(&mut self, node: NodeId) -> Option<NodeId> {
        let Value::Object(place) = self.value(node) else { return None };
        (self.evaluator.frames[place.frame].module == SUBJECT).then_some(place.node)
    }

    fn is_among(&mut self, node: NodeId, shaders: &[Origin]) -> bool {
        let Value::Text(text) = self.value(node) else { return false };
        self.evaluator.spend_on(&text)
            && text.any(&mut |part| {
                let Origin { file, range, .. } = &part.origin;
                let has =
                    |shader: &Origin| range.contains(&shader.range.start) && shader.is_in(file);
                part.written().is_some() && shaders.iter().any(has)
            })
    }
}

fn is_named(key: &Key, name: &str) -> bool {
    matches!(key, Key::Named(own) if own.as_str() == name)
}

fn value_of(fields: &[Field], name: &str) -> Option<NodeId> {
    fields.iter().rfind(|field| is_named(&field.key, name)).map(|field| field.value)
}
