//! `#version`, and what follows from the version before any other text is read.

use super::grammar::{Rule, parts};
use super::holes::mask_holes;
use super::scanner::Scanner;
use super::{ExtensionChange, Preprocessor, TokenKind, number};
use crate::diagnostic::{Code, Report};
use crate::lang::{Extension, ExtensionSet, Feature, HAS_NATIVE_SPECS, Spec, Version};
use crate::options::Options;
use crate::source::{Span, Splices, count_line_ends};

/// How many bytes the `#version` line and what comes before it take, if the text starts with one.
pub fn version_line(text: &str) -> Option<usize> {
    let mut splices = Splices::default();
    let text = mask_holes(splices.cut(text, 0));
    let mut scanner = Scanner::new(&text);
    version_keyword(&mut scanner)?;
    while !matches!(scanner.next().0, TokenKind::Newline | TokenKind::End) {}
    Some(splices.restore(Span::new(0, scanner.at)).end as usize)
}

/// Reads up to the word `version`, if the text starts with that directive and its number is known.
fn version_keyword(scanner: &mut Scanner<'_>) -> Option<Span> {
    let mut ahead = *scanner;
    loop {
        match ahead.next().0 {
            TokenKind::Newline | TokenKind::Hole => {}
            TokenKind::Hash => break,
            _ => return None,
        }
    }
    let (_, keyword) = ahead.next();
    if ahead.text.get(keyword.range())? != "version" {
        return None;
    }
    let after_keyword = ahead;
    if ahead.next().0 == TokenKind::Hole {
        return None;
    }
    *scanner = after_keyword;
    Some(keyword)
}

/// The version that the text starts by asking for, if there is such a version.
#[cfg(feature = "commands")]
pub(crate) fn stated_version(text: &str) -> Option<Version> {
    let line = &text[..version_line(text)?];
    let mut splices = Splices::default();
    let line = mask_holes(splices.cut(line, 0));
    let mut scanner = Scanner::new(&line);
    version_keyword(&mut scanner)?;
    version_numbered(number::integer(scanner.next_text().as_bytes())?)
}

/// No ESSL has the number of a desktop version.
fn version_numbered(number: u32) -> Option<Version> {
    Version::ALL.iter().copied().find(|version| version.number() == number)
}

impl Preprocessor<'_, '_> {
    /// Reads `#version` if the text starts with it, and sets up all that depends on the version.
    pub(super) fn begin(&mut self, options: &Options) {
        if let Some(spec) = options.spec {
            self.take_spec(spec);
        }
        if let Some(keyword) = version_keyword(&mut self.scanner)
            && let Err(report) = self.version(keyword, options.spec)
        {
            self.abandon(report);
        }
        self.out.spec = options.spec.unwrap_or(Spec::default_for(self.out.version));
        self.longest_token = self.out.spec.longest_token();
        if HAS_NATIVE_SPECS && !self.out.version.is_essl() && !self.has(Feature::Profiles) {
            self.enter_compatibility_profile();
        }
        self.predefine_macros(options);
    }

    fn take_spec(&mut self, spec: Spec) {
        if spec.is_left_out() {
            let message = format!("this build of Chamfer lacks the spec `{}`", spec.name());
            let report = Report::error(Code::VERSION, Span::default(), message);
            return self.abandon(report.help("build it with the Cargo feature `native`"));
        }
        self.out.spec = spec;
        self.out.version = spec.unstated_version();
    }

    fn enter_compatibility_profile(&mut self) {
        let enabled = ExtensionSet::from_iter([Extension::ArbCompatibility]);
        self.out.extension_changes.push(ExtensionChange { enabled, ..ExtensionChange::default() });
    }

    /// Reads the rest of the directive. An error means that the shader cannot be read at all.
    fn version(&mut self, keyword: Span, spec: Option<Spec>) -> Result<(), Report> {
        self.at_line_start = false;
        let rest = self.rest_of_directive();
        let before_hole = self.before_hole(rest);
        let written = before_hole.unwrap_or(self.text(rest));
        let error = |message: &str| Report::error(Code::VERSION, keyword.to(rest), message);
        let is_native = spec.is_some_and(Spec::is_native);
        let stated = number_and_profile(written);
        let Some((version, profile)) =
            stated.and_then(|(number, profile)| Some((version_numbered(number)?, profile)))
        else {
            return Err(unknown_version(error, is_native));
        };
        if !spec.unwrap_or(Spec::WebGl2).takes(version) {
            return Err(version_beyond_spec(error, version, spec));
        }
        let takes_es = version.is_essl() && version != Version::Essl100;
        let has_profiles = Feature::Profiles.ways().any(|way| way.has_version(version));
        match profile {
            Some("es") if takes_es => {}
            None if takes_es && before_hole.is_none() => {
                let number = version.number();
                let report = error(&format!("version {number} needs `es` after it"));
                let report = report.help(format!("write `{}`", version.directive()));
                return Err(report.fix(rest, format!(" {number} es")));
            }
            None => {}
            Some("core") if has_profiles => {}
            Some("compatibility") if has_profiles => self.enter_compatibility_profile(),
            Some(profile) if is_native => {
                let report = error(&format!("{version} has no profile `{profile}`"));
                return Err(report.help(if has_profiles {
                    "its profiles are `core` and `compatibility`".to_owned()
                } else {
                    format!("write `{}`", version.directive())
                }));
            }
            Some(_) => return Err(unknown_version(error, is_native)),
        }
        self.out.version = version;
        let follows_hole = self.before_hole(Span::new(0, keyword.start)).is_some();
        if follows_hole || before_hole.is_some() {
            self.note_unknown();
        }
        if self.has(Feature::VersionOnFirstLine)
            && !follows_hole
            && !self.is_on_first_line(self.last_byte_read())
        {
            let report =
                error(&format!("`{}` must be on the very first line", version.directive()));
            let report = report.help("remove the line ends and comments before it");
            self.sink.push(self.with_version_first(report, keyword.to(rest)));
        }
        Ok(())
    }

    /// Adds the fix that puts the directive on the first line. `words` are what follows its `#`.
    #[cold]
    fn with_version_first(&self, report: Report, words: Span) -> Report {
        let up_to_hash = self.text(Span::new(0, words.start)).trim_end();
        let above = up_to_hash.strip_suffix('#').filter(|text| text.contains(['\n', '\r']));
        let Some(above) = above else { return report };
        let hash = above.len() as u32;
        if above.trim().is_empty() {
            return report.fix(Span::new(0, hash), "");
        }
        let has_comment = !self.text(Span::new(words.end, self.scanner.at)).trim().is_empty();
        let end = if has_comment { words.end } else { self.scanner.at };
        let directive = self.out.version.directive();
        report.fix(Span::empty(0), format!("{directive}\n")).fix(Span::new(hash, end), "")
    }

    /// This makes no map of the lines, since nearly every ESSL 3.00 shader asks.
    fn is_on_first_line(&self, span: Span) -> bool {
        let before = &self.out.file.text.as_bytes()[..self.out.file.resolve(span).start as usize];
        // `span` may be the second byte of the first line's own `\r\n`.
        count_line_ends(before.strip_suffix(b"\r").unwrap_or(before)) == 0
    }
}

#[cold]
fn unknown_version(error: impl Fn(&str) -> Report, is_native: bool) -> Report {
    if !is_native {
        return error("WebGL has only `#version 100` and `#version 300 es`");
    }
    let numbers = |is_essl: bool| {
        let versions = Version::ALL.iter().filter(|version| version.is_essl() == is_essl);
        versions.map(|version| version.number().to_string()).collect::<Vec<_>>().join(", ")
    };
    let advice = format!("OpenGL ES has {}, and the desktop {}", numbers(true), numbers(false));
    error("there is no such version").help(advice)
}

#[cold]
fn version_beyond_spec(
    error: impl Fn(&str) -> Report,
    version: Version,
    spec: Option<Spec>,
) -> Report {
    let under = spec.map_or("WebGL", Spec::name);
    let message = format!("{version} is not available under {under}");
    let needed = Spec::default_for(version);
    if needed.is_webgl() {
        return error(&message).help("it needs a WebGL 2 context");
    }
    let report = error(&format!("{message}: it needs the spec `{}`", needed.name()));
    if spec.is_none_or(Spec::is_webgl) {
        return report.help("a browser reads only `#version 100` and `#version 300 es`");
    }
    report
}

/// What follows the word `version`.
fn number_and_profile(text: &str) -> Option<(u32, Option<&str>)> {
    // pest takes a twentieth of a small shader's time, so the usual spelling does without it.
    if text == " 300 es" {
        return Some((300, Some("es")));
    }
    let parts = parts(Rule::version, text)?;
    Some((number::integer(parts.first()?.as_bytes())?, parts.get(1).copied()))
}
