//! What to say of a word that means nothing here: it may be misspelt, or belong to another
//! version, stage or extension.

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::keywords::{self, Keyword, Meaning, Qualifier};
use crate::lang::{Feature, functions, variables, words};
use crate::source::{Name, Span};
use crate::tree::Storage;

impl Checker<'_> {
    /// Reports a reserved word, and gives the keyword that was surely meant.
    #[cold]
    pub fn reserved_word(&mut self, Named { name, span }: Named) -> Option<Keyword> {
        let row = words::keyword(name)?;
        // `attribute` and `varying` are read as what has taken their place.
        let meant = match row.keyword {
            Some((Feature::LegacyQualifiers, Keyword::Qualifier(Qualifier::Varying)))
                if self.tree.varying_storage() == Storage::Output =>
            {
                Some((Qualifier::Out, "out"))
            }
            Some((Feature::LegacyQualifiers, _)) => Some((Qualifier::In, "in")),
            _ => None,
        };
        let report = match meant {
            Some((_, word)) => {
                let report = self.not_in_version(span, &format!("`{}`", row.word));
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
        let (feature, _) = row.keyword.filter(|&(feature, _)| !self.has(feature))?;
        self.needs_extension(feature, row.word, span).or_else(|| {
            feature.first_version()?;
            Some(self.version_lacks(feature, span, &format!("`{}`", row.word)))
        })
    }

    #[cold]
    pub(super) fn unknown_variable(&mut self, named: Named) {
        let builtins = variables::TABLE.iter().filter(|row| self.tree.has(row.needs));
        let is_variable = |symbol| matches!(symbol, Symbol::Variable(_) | Symbol::Member(..));
        let report = match words::variable(named.name) {
            Some(row) => self.unavailable(named, &[row.needs]),
            None => self.undeclared(named, "variable", builtins.map(|row| row.name), is_variable),
        };
        self.report_unknown(named, report);
    }

    #[cold]
    pub(super) fn unknown_function(&mut self, named: Named) {
        let is_here = |row: &&functions::BuiltinFunction| {
            row.signatures.iter().any(|signature| self.tree.has(signature.needs))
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
        let is_type = |row: &&keywords::Row| {
            matches!(row.meaning(&self.tree.features), Meaning::Keyword(Keyword::Type(_)))
        };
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
