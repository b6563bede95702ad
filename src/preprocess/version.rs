//! `#version`, and what follows from the version before any other text is read.

use super::grammar::{Rule, parts};
use super::holes::mask_holes;
use super::macros::Predefined;
use super::scanner::Scanner;
use super::{Preprocessor, TokenKind, number};
use crate::diagnostic::{Code, Report};
use crate::lang::words::known;
use crate::lang::{Directive, Extension, ExtensionSet, Feature, Spec, Version};
use crate::options::Options;
use crate::source::{Span, Splices, Stage, count_line_ends};

pub(super) const HIGH_PRECISION: &str = "GL_FRAGMENT_PRECISION_HIGH";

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

impl Preprocessor<'_, '_> {
    /// Reads `#version` if the text starts with it, and sets up all that depends on the version.
    pub(super) fn begin(&mut self, options: &Options) {
        if let Some(keyword) = version_keyword(&mut self.scanner)
            && let Err(report) = self.version(keyword, options.spec)
        {
            self.abandon(report);
        }
        let version = self.out.version;
        let spec = options.spec.unwrap_or(Spec::default_for(version));
        self.out.spec = spec;
        self.longest_token = spec.longest_token();

        self.predefine(const { known("__LINE__") }, Predefined::Line);
        self.predefine(const { known("__FILE__") }, Predefined::SourceString);
        self.predefine(const { known("__VERSION__") }, Predefined::Number(version.number()));
        self.predefine_flag("GL_ES");
        // Both stages are told what the fragment stage has.
        if options.limits.has_highp(Stage::Fragment, version) {
            self.predefine_flag(HIGH_PRECISION);
        }
        match &options.directives {
            Some(directives) => self.offer_just(directives),
            None => self.offer(Extension::offered(&options.extensions, spec, version)),
        }
    }

    fn offer(&mut self, offered: ExtensionSet) {
        self.out.offered = offered;
        for extension in offered.iter() {
            self.predefine_flag(extension.directive_names()[0]);
        }
    }

    fn offer_just(&mut self, directives: &[Directive]) {
        let mut directives = directives.to_vec();
        directives.retain(|directive| directive.extension.exists_in_version(self.out.version));
        for directive in &directives {
            self.out.offered.set(directive.extension, true);
            if directive.is_macro {
                self.predefine_flag(directive.name);
            }
        }
        self.directives = Some(directives);
    }

    fn predefine_flag(&mut self, word: &str) {
        let name = self.out.names.intern(word);
        self.predefine(name, Predefined::Number(1));
    }

    /// Reads the rest of the directive. An error means that the shader cannot be read at all.
    fn version(&mut self, keyword: Span, spec: Option<Spec>) -> Result<(), Report> {
        self.at_line_start = false;
        let rest = self.rest_of_directive();
        let before_hole = self.before_hole(rest);
        let written = before_hole.unwrap_or(self.text(rest));
        let error = |message: &str| Report::error(Code::VERSION, keyword.to(rest), message);
        let version = match number_and_profile(written) {
            Some((100, None)) => Version::Essl100,
            Some((300, Some("es"))) => Version::Essl300,
            Some((300, None)) if before_hole.is_some() => Version::Essl300,
            Some((300, None)) => {
                let report = error("version 300 needs `es` after it");
                return Err(report.help("write `#version 300 es`").fix(rest, " 300 es"));
            }
            _ => {
                return Err(error("Chamfer reads only `#version 100` and `#version 300 es`")
                    .help("those are the versions of WebGL; desktop and Vulkan GLSL differ"));
            }
        };
        if let Some(spec) = spec.filter(|spec| !spec.takes(version)) {
            return Err(error(&format!("{version} is not available under {}", spec.name()))
                .help("it needs a WebGL 2 context"));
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

/// What follows the word `version`.
fn number_and_profile(text: &str) -> Option<(u32, Option<&str>)> {
    // pest takes a twentieth of a small shader's time, so the usual spelling does without it.
    if text == " 300 es" {
        return Some((300, Some("es")));
    }
    let parts = parts(Rule::version, text)?;
    Some((number::integer(parts.first()?.as_bytes())?, parts.get(1).copied()))
}
