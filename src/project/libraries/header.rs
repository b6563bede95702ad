//! JSON in the first comment of a shader, which says what the library is to declare.

use std::collections::BTreeMap;

use serde_json::Value;

use super::template::filled;
use crate::project::passage::{Origin, Passage};
use crate::project::settings::library::Part;

/// The field that holds the key of an object's entry, or a list's entry that is only a string.
const NAME: &str = "NAME";

pub(super) struct Header {
    json: Value,
    /// The start of the comment.
    pub origin: Origin,
}

impl Header {
    /// `None` if the first block comment holds no object.
    pub fn of(shader: &Passage) -> Option<Result<Self, (Origin, String)>> {
        let (before, rest) = shader.text().split_once("/*")?;
        let (comment, _) = rest.split_once("*/")?;
        let start = before.len() + "/*".len();
        let origin = shader.origin(before.len()..start)?;
        if !comment.trim_start().starts_with('{') {
            return None;
        }
        Some(match serde_json::from_slice(&strict(comment)) {
            Ok(json) => Ok(Self { json, origin }),
            Err(error) => {
                // The text that was parsed has one line, so the column is an offset.
                let offset = start + error.column().saturating_sub(1).min(comment.len());
                let place = (0..=offset).rfind(|&at| shader.text().is_char_boundary(at))?;
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                let origin = shader.origin(place..place).unwrap_or(origin);
                Err((origin, format!("the JSON in this comment is not valid: {cause}")))
            }
        })
    }

    /// The part's text for each entry that has the fields it asks for.
    pub fn texts(&self, part: &Part) -> Vec<String> {
        let mut texts = Vec::new();
        for entry in part.each_entry.iter().flat_map(|key| entries(&self.json[key])) {
            let is_wanted = |(field, values): (&String, &Vec<String>)| {
                let value = entry.get(field.as_str());
                value.is_some_and(|value| values.iter().any(|wanted| wanted == value))
            };
            if part.with_fields.iter().all(is_wanted) {
                texts.extend(filled(&part.text, |field| entry.get(field).copied()));
            }
        }
        texts
    }
}

/// The fields of each entry that are strings.
fn entries(list: &Value) -> Vec<BTreeMap<&str, &str>> {
    match list {
        Value::Array(items) => items.iter().map(|item| fields(item.as_str(), item)).collect(),
        Value::Object(items) => items.iter().map(|(key, item)| fields(Some(key), item)).collect(),
        _ => Vec::new(),
    }
}

fn fields<'j>(name: Option<&'j str>, entry: &'j Value) -> BTreeMap<&'j str, &'j str> {
    let all = entry.as_object().into_iter().flatten();
    let strings = all.filter_map(|(field, value)| Some((field.as_str(), value.as_str()?)));
    strings.chain(name.map(|name| (NAME, name))).collect()
}

/// Hosts take a line end in a string, and a comma before a closing bracket. Both become blanks.
fn strict(json: &str) -> Vec<u8> {
    let mut bytes = json.as_bytes().to_vec();
    let mut is_in_string = false;
    let mut is_escaped = false;
    let mut comma = None;
    for index in 0..bytes.len() {
        let byte = bytes[index];
        if byte <= b' ' {
            bytes[index] = b' ';
            continue;
        }
        if let (Some(comma), b']' | b'}') = (comma, byte) {
            bytes[comma] = b' ';
        }
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        comma = (byte == b',' && !is_in_string).then_some(index);
    }
    bytes
}
