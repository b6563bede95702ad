//! `--format sarif`: SARIF 2.1.0, for code scanning services.

use serde_json::{Value, json};

use crate::project::Finding;
use crate::project::assembly::Place;
use crate::project::files::uri;

/// `faults` say which files could not be checked.
pub fn log(results: &[Value], faults: &[String]) -> Value {
    let rules: Vec<_> = crate::explanations()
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
    let artifact = |at: &Place| json!({"uri": uri::reference(&at.file.path)});
    let place = |at| json!({"artifactLocation": artifact(at), "region": region(at)});
    let related = finding.secondary_places().enumerate().map(|(id, (at, text))| {
        json!({"id": id, "physicalLocation": place(at), "message": message(text)})
    });
    let fixes = finding.fix.iter().map(|(at, text)| {
        let replacement = json!({"deletedRegion": region(at), "insertedContent": {"text": text}});
        json!({"artifactChanges": [{"artifactLocation": artifact(at), "replacements": [replacement]}]})
    });
    json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": message(&format!("{}{}", finding.message, finding.help_lines())),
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
    let (start_line, start_column) = at.file.line_and_column(at.range.start);
    let (end_line, end_column) = at.file.line_and_column(at.range.end);
    json!({
        "startLine": start_line, "startColumn": start_column,
        "endLine": end_line, "endColumn": end_column,
    })
}
