//! `--format json`: the library's diagnostics, with a `file` beside each location.

use chamfer::Diagnostic;
use serde_json::{Value, json};

use crate::input::Sources;

pub fn entry(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let file = |location| json!(sources.holding(location).path.to_string_lossy());
    let mut entry = json!(diagnostic);
    entry["file"] = file(diagnostic.location);
    for (index, label) in diagnostic.related.iter().enumerate() {
        entry["related"][index]["file"] = file(label.location);
    }
    if let Some(fix) = &diagnostic.fix {
        entry["fix"]["file"] = file(fix.location);
    }
    entry
}
