//! `--format json`: the fields of the library's diagnostics, with a `file` beside each location.

use serde_json::{Value, json};

use crate::project::Finding;
use crate::project::assembly::Place;

pub fn entry(finding: &Finding) -> Value {
    let Finding { severity, code, message, label, help, .. } = finding;
    let related: Value = finding
        .secondary_places()
        .map(|(place, message)| located(place, json!({"message": message})))
        .collect();
    let fix =
        finding.fix.as_ref().map(|(place, text)| located(place, json!({"replacement": text})));
    let entry = json!({
        "severity": severity, "code": code, "message": message, "label": label,
        "related": related, "help": help, "fix": fix,
    });
    located(&finding.place, entry)
}

fn located(place: &Place, mut entry: Value) -> Value {
    let (line, column) = place.line_and_column();
    entry["file"] = json!(place.file.path.to_string_lossy());
    entry["stage"] = json!(place.stage);
    entry["line"] = json!(line);
    entry["column"] = json!(column);
    entry["start"] = json!(place.range.start);
    entry["end"] = json!(place.range.end);
    entry
}
