//! Shaders that go through a library or a site, with no set-up.

mod engines;
mod own;
mod sites;
mod three;
mod toolkits;
mod wrappers;

use super::check;

/// The errors of `check .`, a line each, without their columns.
fn errors(files: &[(&str, &str)]) -> Vec<String> {
    let report = check(".", files);
    assert!(report.is_empty() || report.contains("checked "), "{report}");
    let without_column = |line: &str| {
        let (place, message) = line.split_once(": error: ")?;
        Some(format!("{}: {message}", place.rsplit_once(':')?.0))
    };
    report.lines().filter_map(without_column).collect()
}

#[track_caller]
fn assert_clean(files: &[(&str, &str)]) {
    assert_eq!(errors(files), [""; 0]);
}

/// The first error starts with `expected`.
#[track_caller]
fn assert_error(files: &[(&str, &str)], expected: &str) {
    let errors = errors(files);
    assert!(errors.first().is_some_and(|error| error.starts_with(expected)), "{errors:#?}");
}

fn manifest(package: &str, version: &str) -> String {
    format!(r#"{{ "dependencies": {{ "{package}": "^{version}" }} }}"#)
}
