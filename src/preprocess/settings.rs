//! `#version`, `#extension` and `#pragma`, read by `grammar/directive.pest`.

use pest::Parser;

use super::macros::Predefined;
use super::{ExtensionChange, Preprocessor, TokenKind, number};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::{Extension, ExtensionSet, Spec, Version};
use crate::options::Options;
use crate::source::{Span, Stage};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/directive.pest"]
struct Grammar;

/// The words and numbers of a directive.
fn parts(rule: Rule, text: &str) -> Option<Vec<&str>> {
    let pairs = Grammar::parse(rule, text).ok()?;
    Some(pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| pair.as_str()).collect())
}

impl Preprocessor<'_> {
    /// Reads `#version` if the text starts with it, and sets up all that depends on the version.
    pub(super) fn begin(&mut self, options: &Options) {
        let (spec, extensions) = (options.spec, &options.extensions);
        if let Some(keyword) = self.version_keyword() {
            match self.version(keyword, spec) {
                Ok(version) => self.out.version = version,
                Err(report) => self.abandon(report),
            }
        }
        let version = self.out.version;
        self.out.spec = spec.unwrap_or(Spec::default_for(version));
        self.longest_token = self.out.spec.longest_token();
        self.offered = Extension::offered(extensions, self.out.spec, version);

        self.predefine("__LINE__", Predefined::Line);
        self.predefine("__FILE__", Predefined::SourceString);
        self.predefine("__VERSION__", Predefined::Number(version.number()));
        let extensions = self.offered.iter().map(|extension| extension.directive_names()[0]);
        let highp = options
            .limits
            .has_highp(Stage::Fragment, version)
            .then_some("GL_FRAGMENT_PRECISION_HIGH");
        for name in ["GL_ES"].into_iter().chain(highp).chain(extensions) {
            self.predefine(name, Predefined::Number(1));
        }
    }

    /// Reads up to the word `version`, if the text starts with that directive.
    pub(super) fn version_keyword(&mut self) -> Option<Span> {
        let mut ahead = self.scanner;
        let first = std::iter::repeat_with(|| ahead.next().0).find(|&it| it != TokenKind::Newline);
        let (_, keyword) = ahead.next();
        (first == Some(TokenKind::Hash) && self.text(keyword) == "version").then(|| {
            (self.scanner, self.at_line_start) = (ahead, false);
            keyword
        })
    }

    fn version(&mut self, keyword: Span, spec: Option<Spec>) -> Result<Version, Report> {
        let rest = self.rest_of_directive();
        let error = |message: &str| Report::error(Code::VERSION, keyword.to(rest), message);
        // pest takes a twentieth of a small shader's time, so the usual spelling does without it.
        let parts = match self.text(rest) {
            " 300 es" => vec!["300", "es"],
            text => parts(Rule::version, text).unwrap_or_default(),
        };
        let version = match (parts.first().and_then(|it| number::integer(it)), parts.get(1)) {
            (Some(100), None) => return Ok(Version::Essl100),
            (Some(300), Some(&"es")) => Version::Essl300,
            (Some(300), None) => {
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
        let line_end = Span::new(self.offset() - 1, self.offset());
        if self.line_of_start(line_end) > 1 {
            let report = error("`#version 300 es` must be on the very first line");
            self.sink.push(report.help("remove the line ends and comments before it"));
        }
        Ok(version)
    }

    /// Counts lines directly: nearly every ESSL 3.00 shader asks, and only about its first.
    fn line_of_start(&self, span: Span) -> u32 {
        let before = &self.source.as_bytes()[..self.out.file.resolve(span).start as usize];
        1 + crate::source::count_line_ends(before.strip_suffix(b"\r").unwrap_or(before))
    }

    pub(super) fn extension(&mut self, keyword: Span) -> Result<(), Report> {
        let rest = self.rest_of_directive();
        let span = keyword.to(rest);
        self.out.passed_on.push((span, self.out.tokens.len()));
        let Some(&[name, behavior]) = parts(Rule::extension, self.text(rest)).as_deref() else {
            let message = "expected `#extension NAME : BEHAVIOR`";
            return Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message)
                .help("the behaviours are `require`, `enable`, `warn` and `disable`"));
        };
        if self.seen_code {
            // It takes effect all the same, so that its built-ins bring no further errors.
            let is_tolerated = self.out.spec == Spec::WebGl1 && behavior != "disable";
            let report = if is_tolerated { Report::warning } else { Report::error };
            let message = "`#extension` must come before all code".to_owned();
            self.sink.push(report(Code::LATE_EXTENSION, span, message).help("move it to the top"));
        }
        let named: ExtensionSet = match Extension::from_directive_name(name) {
            Some(extension) if self.offered.contains(extension) => {
                [extension].into_iter().collect()
            }
            None if name == "all" && matches!(behavior, "warn" | "disable") => self.offered,
            None if name == "all" => {
                let message = "`all` takes only `warn` or `disable`";
                return Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message));
            }
            known => return Err(self.unavailable(name, known, behavior == "require", span)),
        };
        let mut change = self.out.extension_changes.last().copied().unwrap_or_default();
        for extension in named.iter() {
            change.enabled.set(extension, behavior != "disable");
            change.warned.set(extension, behavior == "warn");
        }
        self.out
            .extension_changes
            .push(ExtensionChange { from_token: self.out.tokens.len(), ..change });
        Ok(())
    }

    fn unavailable(
        &self,
        name: &str,
        known: Option<Extension>,
        required: bool,
        span: Span,
    ) -> Report {
        let report = if required { Report::error } else { Report::warning };
        let message = format!("the extension `{name}` is not available");
        let report = report(Code::UNAVAILABLE_EXTENSION, span, message);
        let Some(extension) = known else {
            let names = Extension::ALL.iter().map(|extension| extension.directive_names()[0]);
            return match nearest(name, names) {
                Some(near) => report.help(format!("did you mean `{near}`?")),
                None => report,
            };
        };
        report.help(
            match (extension.exists_in(self.out.spec, self.out.version), self.out.version) {
                (true, _) => {
                    format!("the page must first call `getExtension(\"{}\")`", extension.name())
                }
                (false, Version::Essl100) => {
                    "it needs `#version 300 es`, or another context".to_owned()
                }
                (false, Version::Essl300) => "ESSL 3.00 has its features without it".to_owned(),
            },
        )
    }

    pub(super) fn pragma(&mut self, keyword: Span) -> Result<(), Report> {
        let rest = self.rest_of_directive();
        let span = keyword.to(rest);
        self.out.passed_on.push((span, self.out.tokens.len()));
        match parts(Rule::pragma, self.text(rest)).as_deref() {
            Some(["STDGL", "invariant", "all"]) => {
                if (self.out.version, self.out.file.stage) == (Version::Essl300, Stage::Fragment) {
                    let message =
                        "in ESSL 3.00, only a vertex shader can make all outputs invariant";
                    return Err(Report::error(Code::INVARIANT, span, message));
                }
                self.out.invariant_all.get_or_insert(self.out.tokens.len());
                Ok(())
            }
            Some([] | ["STDGL", ..] | ["optimize" | "debug", "on" | "off"]) => Ok(()),
            Some([name @ ("optimize" | "debug"), ..]) => {
                let message = format!("expected `{name}(on)` or `{name}(off)`");
                Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message))
            }
            _ => Err(Report::warning(Code::UNKNOWN_PRAGMA, span, "this pragma has no effect")),
        }
    }
}
