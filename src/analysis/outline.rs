//! What a shader declares at its top level.

use std::ops::Range;

use super::{Kind, Survey};
use crate::check::Entity;
use crate::source::{Map, Name, Span};

/// One declaration.
pub struct Item {
    /// Never empty.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its type or signature.
    pub detail: String,
    /// The name.
    pub range: Range<usize>,
    /// Where its body ends, or else its name.
    pub end: usize,
    /// The fields of a struct or block.
    pub children: Vec<Item>,
}

impl Survey {
    /// In the order of the text.
    pub fn outline(&self) -> Vec<Item> {
        let (tree, ends): (_, Map<_, _>) =
            (&self.tree, self.index.bodies.iter().copied().collect());
        let item = |name: Name, span: Span, entity| {
            let (name, range) = (tree.names[name].to_owned(), self.used(span));
            let (kind, detail, end) = (self.kind(entity), self.declaration(entity), range.end);
            Item { name, kind, detail, range, end, children: Vec::new() }
        };
        let mut items: Vec<_> = tree
            .global_variables()
            .map(|(id, it)| item(it.name, it.span, Entity::Variable(id)))
            .collect();
        items.extend(tree.functions.iter().map(|(id, it)| {
            let function = item(it.name, it.span, Entity::Function(id));
            Item { end: ends.get(&id).map_or(function.end, |&it| self.used(it).end), ..function }
        }));
        items.extend(self.own_structs().map(|(ty, definition)| {
            let fields = (0..).zip(&definition.fields);
            let children: Vec<_> =
                fields.map(|(at, it)| item(it.name, it.span, Entity::Field(ty, at))).collect();
            let (name, range) =
                (tree.names[definition.name].to_owned(), self.used(definition.span));
            let end = children.last().map_or(range.end, |it| it.end);
            Item { name, kind: Kind::Struct, detail: String::new(), range, end, children }
        }));
        items.extend(self.notes.definitions.iter().map(|it| Item {
            name: self.file.spelling(it.name).to_owned(),
            kind: Kind::Macro,
            detail: String::new(),
            range: self.used(it.name),
            end: self.used(Span { end: it.end, ..it.name }).end,
            children: Vec::new(),
        }));
        items.retain(|it| !it.name.is_empty());
        items.sort_by_key(|it| it.range.start);
        items
    }
}
