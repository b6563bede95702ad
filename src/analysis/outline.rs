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
        let tree = &self.tree;
        let mut items = Vec::new();
        for (id, variable) in tree.global_variables() {
            // It is listed under its block.
            if self.port_block_of(variable).is_some() {
                continue;
            }
            items.push(self.declared(variable.name, variable.span, Entity::Variable(id)));
        }
        let bodies: Map<_, _> = self.index.bodies.iter().copied().collect();
        for (id, function) in tree.functions.iter() {
            let mut item = self.declared(function.name, function.span, Entity::Function(id));
            if let Some(&body) = bodies.get(&id) {
                item.end = self.used_range(body).end;
            }
            items.push(item);
        }
        for (ty, definition) in self.own_structs() {
            let mut item = self.item(&tree.names[definition.name], definition.span, Kind::Struct);
            for (index, field) in (0..).zip(&definition.fields) {
                let child = self.declared(field.name, field.span, Entity::Field(ty, index));
                item.end = child.end;
                item.children.push(child);
            }
            items.push(item);
        }
        for definition in &self.notes.definitions {
            let mut item =
                self.item(self.file.spelling(definition.name), definition.name, Kind::Macro);
            item.end = self.used_range(Span { end: definition.end, ..definition.name }).end;
            items.push(item);
        }
        // A struct, or the instance of a block, need not have a name.
        items.retain(|item| !item.name.is_empty());
        items.sort_by_key(|item| item.range.start);
        items
    }

    fn declared(&self, name: Name, span: Span, entity: Entity) -> Item {
        let item = self.item(&self.tree.names[name], span, self.kind(entity));
        Item { detail: self.declaration(entity), ..item }
    }

    /// One that is only its name.
    fn item(&self, name: &str, span: Span, kind: Kind) -> Item {
        let range = self.used_range(span);
        let end = range.end;
        Item {
            name: name.to_owned(),
            kind,
            detail: String::new(),
            range,
            end,
            children: Vec::new(),
        }
    }
}
