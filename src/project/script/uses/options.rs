//! The options that go with a shader, as far as the rest of the file leaves them as they are.

use crate::project::script::evaluate::{Evaluator, Place, Value};
use crate::project::script::literal::print_number;
use crate::project::script::table::{Key, Kind, Name, Table};
use crate::project::snippet::Value as Known;
use crate::source::{Map, Set};

/// How deep in lists and objects values are given.
const MOST_DEPTH: usize = 3;
/// With more fields than this, an object is incomplete.
const MOST_FIELDS: usize = 128;

/// They set any member of a material: three.js's method, and React Three Fiber's `<primitive>`.
const SETTERS: [&str; 3] = ["setValues", "Primitive", "applyProps"];

/// What a file assigns to. It goes by names alone, since a material is often reached in ways that
/// are not followed: `mesh.material.defines.FAST = 1`.
#[derive(Default)]
pub struct Changes {
    /// The members that are assigned, on any object.
    members: Vec<Name>,
    /// By the name of an object, its members that are assigned. `None` may be any.
    inner: Map<Name, Set<Option<Name>>>,
    /// Some object gets members that are not named.
    is_open: bool,
}

impl Changes {
    pub fn of(table: &Table) -> Self {
        let mut changes =
            Self { members: table.stores.keys().cloned().collect(), ..Self::default() };
        changes.members.sort();
        for node in &table.nodes {
            match &node.kind {
                Kind::Store { object, key, .. } => {
                    let name = if let Key::Named(name) = key { Some(name.clone()) } else { None };
                    let is_this = matches!(table.kind(*object), Kind::This(_));
                    let is_literal = matches!(table.kind(*object), Kind::Object(_));
                    changes.is_open |=
                        name.is_none() && is_this || matches!(key, Key::Spread) && !is_literal;
                    if let Some(holder) = table.last_name(*object) {
                        changes.inner.entry(holder.clone()).or_default().insert(name);
                    }
                }
                Kind::Call { callee, .. } => {
                    changes.is_open |= table
                        .last_name(*callee)
                        .is_some_and(|name| SETTERS.contains(&name.as_str()));
                }
                _ => {}
            }
        }
        changes
    }

    /// `is_inherited` if they go to `super`, so that whoever makes an instance may set more.
    pub fn options(&self, evaluator: &mut Evaluator, object: Place, is_inherited: bool) -> Known {
        let Known::Object { mut fields, is_complete } = known(evaluator, Value::Object(object), 0)
        else {
            return Known::Unknown;
        };
        for name in ["defines", "extensions"] {
            if self.inner.contains_key(name) && !fields.iter().any(|(own, _)| own == name) {
                fields.push((
                    name.to_owned(),
                    Known::Object { fields: Vec::new(), is_complete: true },
                ));
            }
        }
        for (name, value) in &mut fields {
            if let (Some(changed), Known::Object { fields, is_complete }) =
                (self.inner.get(name.as_str()), value)
            {
                let mut names: Vec<_> = changed.iter().flatten().take(MOST_FIELDS).collect();
                names.sort();
                *is_complete &= names.len() == changed.len();
                names.into_iter().for_each(|name| set(fields, name, Known::Unknown));
            }
        }
        for name in self.members.iter().take(MOST_FIELDS) {
            set(&mut fields, name, Known::Unknown);
        }
        let is_complete =
            is_complete && !is_inherited && !self.is_open && self.members.len() <= MOST_FIELDS;
        Known::Object { fields, is_complete }
    }
}

fn set(fields: &mut Vec<(String, Known)>, name: &str, value: Known) {
    match fields.iter_mut().find(|(own, _)| own == name) {
        Some(field) => field.1 = value,
        None => fields.push((name.to_owned(), value)),
    }
}

fn known(evaluator: &mut Evaluator, value: Value, depth: usize) -> Known {
    match value {
        Value::Boolean(truth) => Known::Boolean(truth),
        Value::Number(number) => Known::Text(print_number(number)),
        Value::Text(_) => value.name().map_or(Known::Unknown, Known::Text),
        Value::External(external) => {
            external.name.as_ref().map_or(Known::Unknown, |name| Known::Named(name.to_string()))
        }
        Value::List(items)
            if depth < MOST_DEPTH && items.len() <= MOST_FIELDS && evaluator.spend(items.len()) =>
        {
            let values = items.iter().map(|item| {
                let value = item.map_or(Value::Unknown, |place| evaluator.at(place));
                known(evaluator, value, depth + 1)
            });
            Known::List(values.collect())
        }
        Value::Object(object) if depth < MOST_DEPTH => {
            let written = evaluator.fields(object);
            let is_complete = written.overridable.is_none() && written.listed.len() <= MOST_FIELDS;
            let mut fields = Vec::new();
            for (name, place) in written.listed.into_iter().take(MOST_FIELDS) {
                let is_changed = !evaluator.stores(place.frame, &value, &name).is_empty();
                let field = if is_changed { Value::Unknown } else { evaluator.at(place) };
                set(&mut fields, &name, known(evaluator, field, depth + 1));
            }
            Known::Object { fields, is_complete }
        }
        _ => Known::Unknown,
    }
}
