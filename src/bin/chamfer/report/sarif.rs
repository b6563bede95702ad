//! `--format sarif`: SARIF 2.1.0, for code scanning services.

use std::path::{MAIN_SEPARATOR, Path};

use chamfer::{Diagnostic, Location};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::input::Sources;

/// `faults` say which files could not be checked.
pub fn log(results: &[Value], faults: &[String]) -> Value {
    let rules: Vec<_> = chamfer::explanations()
        .filter(|rule| results.iter().any(|result| result["ruleId"] == rule.code))
        .map(|rule| json!({"id": rule.code, "fullDescription": message(rule.text)}))
        .collect();
    let notifications: Vec<_> =
        faults.iter().map(|fault| json!({"level": "error", "message": message(fault)})).collect();
    json!({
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

pub fn result(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let artifact = |at| json!({"uri": uri(&sources.holding(at).path)});
    let region = |at| region(at, &sources.holding(at).text);
    let place = |at| json!({"artifactLocation": artifact(at), "region": region(at)});
    let related = diagnostic.related.iter().enumerate().map(|(id, it)| {
        json!({"id": id, "physicalLocation": place(it.location), "message": message(&it.message)})
    });
    let fixes = diagnostic.fix.iter().map(|fix| {
        let replacement = json!({
            "deletedRegion": region(fix.location),
            "insertedContent": {"text": fix.replacement},
        });
        json!({"artifactChanges": [
            {"artifactLocation": artifact(fix.location), "replacements": [replacement]},
        ]})
    });
    let help: String = diagnostic.help.iter().map(|help| format!("\nhelp: {help}")).collect();
    json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": message(&format!("{}{help}", diagnostic.message)),
        "locations": [{"physicalLocation": place(diagnostic.location)}],
        "relatedLocations": related.collect::<Value>(),
        "fixes": fixes.collect::<Value>(),
    })
}

/// A single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn region(at: Location, text: &str) -> Value {
    let covered = text.get(at.start as usize..at.end as usize).unwrap_or_default();
    let (end_line, end_column) =
        covered.replace("\r\n", "\n").chars().fold((at.line, at.column), |(line, column), c| {
            if matches!(c, '\n' | '\r') { (line + 1, 1) } else { (line, column + 1) }
        });
    json!({
        "startLine": at.line,
        "startColumn": at.column,
        "endLine": end_line,
        "endColumn": end_column,
    })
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
