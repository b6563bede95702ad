//! `#extension`.

use super::grammar::{Rule, parts};
use super::{ExtensionChange, Preprocessor};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::{Extension, ExtensionSet, Feature, Spec, Version};
use crate::source::Span;

impl Preprocessor<'_, '_> {
    pub(super) fn extension(&mut self, keyword: Span) -> Result<(), Report> {
        let (span, rest) = self.pass_on(keyword);
        if self.is_directive_unknown() {
            // It may ask for any of them.
            self.note_unknown();
            self.change_extensions(self.out.offered, "enable");
            return Ok(());
        }
        let Some(&[name, behavior]) = parts(Rule::extension, rest).as_deref() else {
            let message = "expected `#extension NAME : BEHAVIOR`";
            return Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message)
                .help("the behaviours are `require`, `enable`, `warn` and `disable`"));
        };
        if self.seen_code {
            // It takes effect all the same, so that its built-ins bring no further errors.
            let is_tolerated = self.has(Feature::LateExtensions) && behavior != "disable";
            let report = if is_tolerated { Report::warning } else { Report::error };
            let message = "`#extension` must come before all code";
            self.sink.push(report(Code::LATE_EXTENSION, span, message).help("move it to the top"));
        }
        let offered = self.out.offered;
        let named = match self.extension_named(name) {
            Some(extension) if offered.contains(extension) => extension.with_implied(),
            None if name == "all" && matches!(behavior, "warn" | "disable") => offered,
            None if name == "all" => {
                let message = "`all` takes only `warn` or `disable`";
                return Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message));
            }
            known => {
                let report = if behavior == "require" { Report::error } else { Report::warning };
                let message = format!("the extension `{name}` is not available");
                let report = report(Code::UNAVAILABLE_EXTENSION, span, message);
                return Err(match known {
                    Some(extension) => report.help(self.how_to_get(extension)),
                    None if self.directives.is_some() => report,
                    None => self.with_nearest_extension(report, name),
                });
            }
        };
        self.change_extensions(named, behavior);
        Ok(())
    }

    fn extension_named(&self, name: &str) -> Option<Extension> {
        let Some(directives) = &self.directives else {
            return Extension::from_directive_name(name);
        };
        let named = directives.iter().find(|directive| directive.name == name);
        named.map(|directive| directive.extension)
    }

    fn change_extensions(&mut self, mut named: ExtensionSet, behavior: &str) {
        // The profile is the `#version` line's to choose.
        named.set(Extension::ArbCompatibility, false);
        let latest = self.out.extension_changes.last().copied().unwrap_or_default();
        let mut change = ExtensionChange { from_token: self.out.tokens.len(), ..latest };
        for extension in named.iter() {
            change.enabled.set(extension, behavior != "disable");
            change.warned.set(extension, behavior == "warn");
        }
        self.out.extension_changes.push(change);
    }

    /// For an extension that is known, and not offered to this shader.
    fn how_to_get(&self, extension: Extension) -> String {
        let (spec, version) = (self.out.spec, self.out.version);
        if spec.is_native() {
            return how_to_get_natively(extension, spec, version);
        }
        if extension.exists_in(spec, version) {
            return format!("the page must first call `getExtension(\"{}\")`", extension.name());
        }
        let advice = if !extension.is_in_browsers() {
            "no browser has it"
        } else if version == Version::Essl100 {
            "it needs `#version 300 es`, or another context"
        } else {
            "ESSL 3.00 has its features without it"
        };
        advice.to_owned()
    }

    fn with_nearest_extension(&self, report: Report, unknown: &str) -> Report {
        let is_native = self.out.spec.is_native();
        let known = Extension::ALL.iter().filter(|known| is_native || known.is_in_browsers());
        match nearest(unknown, known.map(|extension| extension.directive_names()[0])) {
            Some(near) => report.help(format!("did you mean `{near}`?")),
            None if is_native => report.help("Chamfer does not know it, though a driver may"),
            None => report,
        }
    }
}

fn how_to_get_natively(extension: Extension, spec: Spec, version: Version) -> String {
    if extension == Extension::ArbCompatibility && !version.is_essl() {
        return format!("write `{} compatibility`", version.directive());
    }
    if extension.exists_in(spec, version) {
        return format!("add `{}` to the extensions that are offered", extension.name());
    }
    let having = Version::ALL.iter().filter(|&&other| extension.exists_in_version(other));
    match having.min_by_key(|other| other.is_essl() != version.is_essl()) {
        Some(first) if first.is_essl() != version.is_essl() => {
            let language = if first.is_essl() { "OpenGL ES" } else { "desktop OpenGL" };
            format!("it is an extension of {language}")
        }
        Some(first) if first.number() > version.number() => {
            format!("it needs `{}`", first.directive())
        }
        _ => format!("{version} has its features without it"),
    }
}
