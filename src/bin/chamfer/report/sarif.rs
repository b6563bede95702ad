//! `--format sarif`: SARIF 2.1.0, for code scanning services.

use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::finding::Finding;
use crate::source::Place;

/// `faults` say which files could not be checked.
pub fn log(results: &[Value], faults: &[String]) -> Value {
    let rules: Vec<_> = chamfer::explanations()
        .filter(|rule| results.iter().any(|result| result["ruleId"] == rule.code))
        .map(|rule| json!({"id": rule.code, "fullDescription": message(rule.text)}))
        .collect();
    let notifications: Vec<_> =
        faults.iter().map(|fault| json!({"level": "error", "message": message(fault)})).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {"name": "chamfer", "version": env!("CARGO_PKG_VERSION"), "rules": rules},
            },
            "invocations": [{
                "executionSuccessful": faults.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

pub fn result(finding: &Finding) -> Value {
    let artifact = |at: &Place| json!({"uri": uri(&at.file.path)});
    let place = |at| json!({"artifactLocation": artifact(at), "region": region(at)});
    let related = finding.others().enumerate().map(|(id, (at, text))| {
        json!({"id": id, "physicalLocation": place(at), "message": message(text)})
    });
    let fixes = finding.fix.iter().map(|(at, text)| {
        let replacement = json!({"deletedRegion": region(at), "insertedContent": {"text": text}});
        json!({"artifactChanges": [{"artifactLocation": artifact(at), "replacements": [replacement]}]})
    });
    let help: String = finding.help.iter().map(|help| format!("\nhelp: {help}")).collect();
    json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": message(&format!("{}{help}", finding.message)),
        "locations": [{"physicalLocation": place(&finding.place)}],
        "relatedLocations": related.collect::<Value>(),
        "fixes": fixes.collect::<Value>(),
    })
}

/// A single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn region(at: &Place) -> Value {
    let [start, end] = [at.range.start, at.range.end].map(|it| at.file.line_and_column(it));
    json!({"startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1})
}

fn uri(path: &Path) -> String {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    let encoded = utf8_percent_encode(&name.replace(MAIN_SEPARATOR, "/"), RESERVED).to_string();
    match path.is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/')),
        false => encoded,
    }
}
