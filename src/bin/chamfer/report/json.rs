//! `--format json`: the fields of the library's diagnostics, with a `file` beside each location.

use serde_json::{Value, json};

use crate::finding::Finding;
use crate::source::Place;

pub fn entry(finding: &Finding) -> Value {
    let Finding { severity, code, message, label, help, .. } = finding;
    let related: Value = finding
        .others()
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
    for (key, number) in
        [("line", line), ("column", column), ("start", place.range.start), ("end", place.range.end)]
    {
        entry[key] = json!(number);
    }
    entry
}
