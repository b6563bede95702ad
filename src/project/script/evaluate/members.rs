//! The members of objects, classes and the like.

use std::f64::consts;

use super::{Evaluator, External, FrameId, Place, Value};
use crate::project::script::table::{Field, Key, Kind, Name, NodeId};

/// What gives the text of an element.
const TEXT_MEMBERS: [&str; 6] =
    ["text", "textContent", "innerHTML", "innerText", "nodeValue", "data"];
/// The `nodeType` of an element's text.
const TEXT_NODE: f64 = 3.0;
const MATH_CONSTANTS: [(&str, f64); 4] =
    [("PI", consts::PI), ("E", consts::E), ("SQRT2", consts::SQRT_2), ("LN2", consts::LN_2)];
/// How many classes may derive from each other, and objects be spread into each other.
pub(super) const MOST_LAYERS: usize = 16;

/// The fields of an object as it is written. Of two with one name, the later holds.
#[derive(Default)]
pub struct Fields {
    pub listed: Vec<(Name, Place)>,
    /// How many of those come before something that may have any key.
    pub overridable: Option<usize>,
}

impl Evaluator<'_> {
    pub(super) fn member_expression(&mut self, frame: FrameId, object: NodeId, key: &Key) -> Value {
        let Some(name) = self.key_name(frame, key) else { return Value::Unknown };
        // A constant of WebGL is the same whatever holds it.
        if name.ends_with("_SHADER") {
            let constant = Value::from(External::global(&name));
            if constant.stage().is_some()
                && !matches!(self.value(frame, object), Value::Object(_) | Value::Module(_))
            {
                return constant;
            }
        }
        let object = self.value(frame, object);
        self.member(frame, &object, &name)
    }

    pub fn key_name(&mut self, frame: FrameId, key: &Key) -> Option<Name> {
        match *key {
            Key::Named(ref name) => Some(name.clone()),
            Key::Computed(node) => match self.value(frame, node) {
                Value::Number(index) => Some(index.to_string().into()),
                other => other.name().map(Name::from),
            },
            Key::Spread => None,
        }
    }

    pub(super) fn member(&mut self, frame: FrameId, object: &Value, name: &Name) -> Value {
        match object {
            Value::Module(module) => self.export(*module, name),
            Value::External(external) => {
                match MATH_CONSTANTS.iter().find(|(known, _)| name == known) {
                    Some(&(_, number)) if external.name.as_deref() == Some("Math") => {
                        Value::Number(number)
                    }
                    _ if name == "default" => object.clone(),
                    _ if name == "TEXT_NODE" => Value::Number(TEXT_NODE),
                    _ => External { package: external.package.clone(), name: Some(name.clone()) }
                        .into(),
                }
            }
            Value::Holder(text) if TEXT_MEMBERS.contains(&name.as_str()) => {
                Value::Text(text.clone())
            }
            Value::Holder(_) if name == "firstChild" => object.clone(),
            Value::Holder(_) if name == "nodeType" || name == "TEXT_NODE" => {
                Value::Number(TEXT_NODE)
            }
            Value::List(items) => match name.parse() {
                Ok(index) => self.item(items, index),
                _ if name == "length" && items.iter().all(Option::is_some) => {
                    Value::Number(items.len() as f64)
                }
                _ => Value::Unknown,
            },
            Value::Object(_) | Value::Function(_) | Value::Class(_) | Value::Instance(_) => {
                match (self.stored_member(frame, object, name), object) {
                    // What `module.exports` is given is the module's default export too.
                    (Value::Nothing | Value::Unknown, _) if name == "default" => object.clone(),
                    // An empty text is there for a subclass to replace.
                    (Value::Text(text), Value::Instance(_)) if text.is_empty() => Value::Unknown,
                    (member, _) => member,
                }
            }
            _ if name == "default" => object.clone(),
            _ => Value::Unknown,
        }
    }

    /// It is known only if it is given a value in one place.
    fn stored_member(&mut self, frame: FrameId, object: &Value, name: &Name) -> Value {
        let stores = self.stores(frame, object, name);
        let written = match object {
            Value::Instance(None) => self.component_member(frame, name),
            _ => self.written_member(object, name),
        };
        match (written, &stores[..]) {
            (Value::Nothing, []) if !matches!(object, Value::Object(_)) => Value::Unknown,
            (written, []) => written,
            (Value::Nothing, &[store]) => match *self.table(store.frame).kind(store.node) {
                Kind::Store { value, is_plain: true, .. } => self.value(store.frame, value),
                _ => Value::Unknown,
            },
            _ => Value::Unknown,
        }
    }

    /// The assignments to a member, in the file that makes the object and in that of `frame`.
    pub fn stores(&mut self, frame: FrameId, object: &Value, name: &Name) -> Vec<Place> {
        let mut frames = vec![frame];
        if let Value::Object(home)
        | Value::Function(home)
        | Value::Class(home)
        | Value::Instance(Some(home)) = object
            && self.frames[home.frame].module != self.frames[frame].module
        {
            frames.push(home.frame);
        }
        let mut found = Vec::new();
        for frame in frames {
            let table = self.table(frame);
            for &store in table.stores.get(name).into_iter().flatten() {
                let Kind::Store { object: target, .. } = *table.kind(store) else { continue };
                if !self.spend(1) {
                    // Two stores make the member unknown.
                    return vec![self.place(frame, store); 2];
                }
                if self.value(frame, target).is_same(object) {
                    found.push(self.place(frame, store));
                }
            }
        }
        found
    }

    /// In a Vue component, `this` has the `methods` and what `data` returns.
    fn component_member(&mut self, frame: FrameId, name: &Name) -> Value {
        let Some(&exported) = self.table(frame).exports.get("default") else {
            return Value::Nothing;
        };
        let component @ Value::Object(_) = self.value(frame, exported) else {
            return Value::Nothing;
        };
        for part in ["methods", "data"] {
            let holder = match self.written_member(&component, &part.into()) {
                Value::Function(data) => {
                    let Kind::Function(body) = *self.table(data.frame).kind(data.node) else {
                        continue;
                    };
                    let run = self.general_frame(self.frames[data.frame].module, body);
                    self.result(run, data)
                }
                other => other,
            };
            match self.written_member(&holder, name) {
                Value::Nothing => {}
                member => return member,
            }
        }
        Value::Nothing
    }

    /// As the object or the class is written. [`Value::Nothing`] if it is not there.
    fn written_member(&mut self, object: &Value, name: &Name) -> Value {
        let mut holder = match *object {
            Value::Object(place) => {
                let fields = self.fields(place);
                let found = fields.listed.iter().rposition(|(key, _)| key == name);
                return match (found, fields.overridable) {
                    (None, None) => Value::Nothing,
                    (Some(index), count) if count.is_none_or(|count| index >= count) => {
                        self.at(fields.listed[index].1)
                    }
                    _ => Value::Unknown,
                };
            }
            Value::Class(class) | Value::Instance(Some(class)) => class,
            _ => return Value::Nothing,
        };
        for _ in 0..MOST_LAYERS {
            let table = self.table(holder.frame);
            let Kind::Class(class) = table.kind(holder.node) else { break };
            let fields =
                if matches!(object, Value::Class(_)) { &class.statics } else { &class.members };
            let is_it = |field: &&Field| matches!(&field.key, Key::Named(key) if key == name);
            if !self.spend(fields.len()) {
                return Value::Unknown;
            }
            if let Some(field) = fields.iter().rfind(is_it) {
                return self.value(holder.frame, field.value);
            }
            match class.base.map(|base| self.value(holder.frame, base)) {
                Some(Value::Class(base)) => holder = base,
                _ => break,
            }
        }
        Value::Nothing
    }

    pub fn fields(&mut self, object: Place) -> Fields {
        let mut fields = Fields::default();
        self.add_fields(object, &mut fields, 0);
        fields
    }

    fn add_fields(&mut self, object: Place, fields: &mut Fields, layer: usize) {
        let table = self.table(object.frame);
        let Kind::Object(written) = table.kind(object.node) else { return };
        let is_affordable = layer < MOST_LAYERS && self.spend(written.len());
        for Field { key, value } in written.iter().take_while(|_| is_affordable) {
            if let Some(name) = self.key_name(object.frame, key) {
                fields.listed.push((name, Place { node: *value, ..object }));
                continue;
            }
            match matches!(key, Key::Spread).then(|| self.value(object.frame, *value)) {
                Some(Value::Object(inner)) => self.add_fields(inner, fields, layer + 1),
                Some(Value::Nothing) => {}
                _ => fields.overridable = Some(fields.listed.len()),
            }
        }
        if !is_affordable || table.open.contains(&object.node) {
            fields.overridable = Some(fields.listed.len());
        }
    }
}
