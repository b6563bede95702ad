//! What to say of a word that means nothing here: it may be misspelt, or belong to another
//! version, stage or extension.

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::keywords::{self, Keyword, Meaning, Qualifier};
use crate::lang::{Availability, Extension, ExtensionSet, Version, functions, variables, words};
use crate::source::{Name, Span, Stage};

pub(super) const USE_300: &str = "for ESSL 3.00, start the shader with `#version 300 es`";

/// What ESSL 1.00 and ESSL 3.00 call the same thing. The first pair with a name gives its twin.
const RENAMED: [(&str, &str); 13] = [
    ("texture2D", "texture"),
    ("textureCube", "texture"),
    ("texture2DProj", "textureProj"),
    ("texture2DLod", "textureLod"),
    ("textureCubeLod", "textureLod"),
    ("texture2DProjLod", "textureProjLod"),
    ("texture2DLodEXT", "textureLod"),
    ("textureCubeLodEXT", "textureLod"),
    ("texture2DProjLodEXT", "textureProjLod"),
    ("texture2DGradEXT", "textureGrad"),
    ("textureCubeGradEXT", "textureGrad"),
    ("texture2DProjGradEXT", "textureProjGrad"),
    ("gl_FragDepthEXT", "gl_FragDepth"),
];

/// The outputs of ESSL 1.00 that ESSL 3.00 has the shader declare.
const DECLARED_OUTPUTS: [(&str, &str); 2] =
    [("gl_FragColor", "out vec4 color;"), ("gl_FragData", "layout(location = 0) out vec4 color;")];

impl Checker<'_> {
    /// Reports a reserved word, and gives the keyword that was surely meant.
    #[cold]
    pub fn reserved_word(&mut self, Named { name, span }: Named) -> Option<Keyword> {
        let row = words::keyword(name)?;
        let meant = match (row.meaning(Version::Essl100, ExtensionSet::default()), self.tree.stage)
        {
            (Meaning::Keyword(Keyword::Qualifier(Qualifier::Varying)), Stage::Vertex) => {
                Some((Qualifier::Out, "out"))
            }
            (Meaning::Keyword(_), _) => Some((Qualifier::In, "in")),
            _ => None,
        };
        let report = match meant {
            Some((_, word)) => {
                let message = format!("ESSL 3.00 has no `{}`", row.word);
                let report = Report::error(Code::OTHER_VERSION, span, message);
                report.help(format!("write `{word}`")).fix(span, word)
            }
            None => self.keyword_elsewhere(row, span).unwrap_or_else(|| {
                let message = format!("`{}` is a reserved word", row.word);
                Report::error(Code::RESERVED_WORD, span, message)
            }),
        };
        self.report(report);
        meant.map(|(qualifier, _)| Keyword::Qualifier(qualifier))
    }

    pub fn is_keyword_elsewhere(&self, name: Name) -> bool {
        words::keyword(name).is_some()
    }

    fn keyword_elsewhere(&self, row: &keywords::Row, span: Span) -> Option<Report> {
        let unlocking = row.unlocked.into_iter().flat_map(|(extensions, _)| extensions);
        if let Some(&extension) = unlocking.rev().find(|&&it| self.may_have(it)) {
            return Some(self.needs_extension(row.word, extension, span));
        }
        let in_300 = row.meaning(Version::Essl300, ExtensionSet::default());
        (self.is_essl100() && matches!(in_300, Meaning::Keyword(_))).then(|| {
            let message = format!("ESSL 1.00 has no `{}`", row.word);
            Report::error(Code::OTHER_VERSION, span, message).help(USE_300)
        })
    }

    fn may_have(&self, extension: Extension) -> bool {
        extension.exists_in(self.tree.spec, self.tree.version)
    }

    pub(super) fn needs_extension(&self, word: &str, extension: Extension, span: Span) -> Report {
        let (directive, name) = (extension.directive_names()[0], extension.name());
        let message = format!("`{word}` needs the extension `{directive}`");
        let report = Report::error(Code::NEEDS_EXTENSION, span, message)
            .help(format!("add `#extension {directive} : enable` at the top"));
        match self.offered.contains(extension) {
            true => report,
            false => report.help(format!("the page must first call `getExtension(\"{name}\")`")),
        }
    }

    /// Why a built-in that exists in the `places` given does not exist in this shader.
    pub(super) fn unavailable(
        &self,
        Named { name, span }: Named,
        places: impl Iterator<Item = Availability> + Clone,
    ) -> Report {
        let (word, version, stage) = (self.text(name), self.tree.version, self.tree.stage);
        let may_have = |it: &Availability| it.extension.is_none_or(|it| self.may_have(it));
        let mut in_version = places.filter(|it| it.has_version(version)).filter(may_have);
        if let Some(extension) = in_version.clone().find(|it| it.has_stage(stage)) {
            let extension = extension.extension.unwrap_or(Extension::ImageExternal);
            return self.needs_extension(word, extension, span);
        }
        if in_version.next().is_some() {
            let message = format!("`{word}` cannot be used like this in a {stage} shader");
            return Report::error(Code::OTHER_STAGE, span, message);
        }
        let report = Report::error(Code::OTHER_VERSION, span, format!("{version} has no `{word}`"));
        let pairs =
            RENAMED.map(|(old, new)| if self.is_essl100() { (new, old) } else { (old, new) });
        if let Some(&(_, twin)) = pairs.iter().find(|(from, _)| *from == word) {
            return report.help(format!("write `{twin}`")).fix(span, twin);
        }
        match DECLARED_OUTPUTS.iter().find(|(old, _)| *old == word) {
            Some((_, new)) => report.help(format!("declare `{new}` and write to that")),
            None if self.is_essl100() => report.help(USE_300),
            None => report,
        }
    }

    #[cold]
    pub(super) fn unknown_variable(&mut self, named: Named) {
        let builtins = variables::TABLE.iter().filter(|row| self.tree.has(row.availability));
        let is_variable = |symbol| matches!(symbol, Symbol::Variable(_) | Symbol::Member(..));
        let report = match words::variable(named.name) {
            Some(row) => self.unavailable(named, [row.availability].into_iter()),
            None => self.undeclared(named, "variable", builtins.map(|row| row.name), is_variable),
        };
        self.report_unknown(named, report);
    }

    #[cold]
    pub(super) fn unknown_function(&mut self, named: Named) {
        let is_here = |row: &&functions::BuiltinFunction| {
            row.signatures.iter().any(|signature| self.tree.has(signature.availability))
        };
        let builtins = functions::TABLE.iter().filter(is_here).map(|row| row.name);
        let is_callable = |symbol| matches!(symbol, Symbol::Function(_) | Symbol::Struct(_));
        let report = self.undeclared(named, "function", builtins.chain(self.types()), is_callable);
        self.report_unknown(named, report);
    }

    #[cold]
    pub fn unknown_type(&mut self, named: Named) {
        let report = match self.scopes.find(named.name) {
            Some(Symbol::Broken) => return,
            Some(_) => {
                let message = format!("`{}` is not a type", self.text(named.name));
                return self.error(Code::WRONG_KIND_OF_NAME, named.span, message);
            }
            None => {
                self.undeclared(named, "type", self.types(), |it| matches!(it, Symbol::Struct(_)))
            }
        };
        self.report_unknown(named, report);
    }

    /// Later uses of the name in this scope pass in silence.
    fn report_unknown(&mut self, named: Named, report: Report) {
        if self.scopes.find(named.name).is_none() {
            self.report(report);
            self.declare_broken(named);
        }
    }

    fn types(&self) -> impl Iterator<Item = &'static str> {
        let (version, extensions) = (self.tree.version, self.tree.extensions);
        let meaning = move |row: &keywords::Row| row.meaning(version, extensions);
        let is_type = move |row: &&_| matches!(meaning(row), Meaning::Keyword(Keyword::Type(_)));
        keywords::TABLE.iter().filter(is_type).map(|row| row.word)
    }

    fn undeclared(
        &self,
        Named { name, span }: Named,
        kind: &str,
        builtins: impl Iterator<Item = &'static str>,
        fits: impl Fn(Symbol) -> bool,
    ) -> Report {
        if let Some(report) = words::keyword(name).and_then(|row| self.keyword_elsewhere(row, span))
        {
            return report;
        }
        let text = self.text(name);
        let report =
            Report::error(Code::UNDECLARED_NAME, span, format!("there is no {kind} `{text}`"));
        let own = self.scopes.visible().filter(|&(_, symbol)| fits(symbol));
        let candidates = own.map(|(name, _)| self.text(name)).chain(builtins.map(|it| it as &str));
        match nearest(text, candidates) {
            Some(meant) => report.help(format!("did you mean `{meant}`?")).fix(span, meant),
            None => report.label("not declared before this point"),
        }
    }
}
