//! What to say of a word that means nothing here: it may be misspelt, or belong to another
//! version, stage or extension.

use super::reporting::{suggest_replacement, suggest_spelling};
use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report, nearest};
use crate::lang::keywords::{self, Keyword, Meaning, Qualifier};
use crate::lang::{Feature, Type, functions, variables};
use crate::source::{Name, Span};

/// What a name has to be, where it stands.
#[derive(Clone, Copy)]
enum Sought {
    Variable,
    Function,
    Type,
}

impl Sought {
    fn noun(self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::Function => "function",
            Self::Type => "type",
        }
    }

    fn is_met_by(self, symbol: Symbol) -> bool {
        match self {
            Self::Variable => symbol.is_variable(),
            Self::Function => matches!(symbol, Symbol::Function(_) | Symbol::Struct(_)),
            Self::Type => matches!(symbol, Symbol::Struct(_)),
        }
    }

    /// Whether a keyword that is misspelt would be read as such a name.
    fn may_be(self, keyword: Keyword) -> bool {
        use Keyword::{Break, Continue, Discard, Else, False, If, Return, True, While};
        match self {
            Self::Variable => {
                matches!(keyword, True | False | Return | Break | Continue | Discard | Else)
            }
            Self::Function => matches!(keyword, Keyword::Type(_) | Return | If | While),
            Self::Type => !matches!(keyword, True | False | Break | Continue | Discard),
        }
    }
}

impl Checker<'_> {
    /// Reports a reserved word, and gives the keyword that was surely meant.
    #[cold]
    pub fn reserved_word(&mut self, Named { name, span }: Named) -> Option<Keyword> {
        let row = self.keyword_row(name)?;
        // Unseen code is likely to make up for another version's keyword, but for no other word.
        let is_excused = if row.keyword.is_some() {
            self.excuses(name)
        } else {
            self.may_be_declared_around(name)
        };
        if let Some((Feature::LegacyQualifiers, Keyword::Qualifier(old))) = row.keyword {
            let new =
                if old == Qualifier::Varying { self.varying_qualifier() } else { Qualifier::In };
            if !is_excused {
                self.legacy_qualifier(row.word, new, span);
            }
            return Some(Keyword::Qualifier(new));
        }
        if is_excused {
            return None;
        }
        // `vec4 sample` is not asking for the extension that has that keyword.
        let is_declared = !self.declarations().sites(name).is_empty();
        match self.keyword_elsewhere(&row, span) {
            Some(report) if !is_declared => self.report(report),
            _ => self.word_without_use(Named { name, span }, row.word, is_declared),
        }
        None
    }

    /// Reports a word that is reserved and no keyword, once in a shader.
    fn word_without_use(&mut self, named: Named, word: &str, is_declared: bool) {
        if self.is_explained(named) {
            return;
        }
        let error = |more: &str| {
            let message = format!("`{word}` is a reserved word{more}");
            Report::error(Code::RESERVED_WORD, named.span, message)
        };
        if self.is_native() && word == "subroutine" {
            let report =
                Report::error(Code::RESERVED_WORD, named.span, "Chamfer has no subroutines");
            self.report(report.help("call the functions from a `switch` on a uniform"));
            return self.note_explained(named);
        }
        if let Some(borrowed) = self.borrowed(named) {
            return self.report_borrowed(&borrowed, error);
        }
        // `using namespace`
        if self.is_in_foreign_text(named.span) {
            return self.note_explained(named);
        }
        self.report(if is_declared {
            error("").help("choose another name")
        } else {
            self.mention_native(error(""), named.name)
        });
        self.note_explained(named);
    }

    /// Reports `attribute` or `varying`, whose place `new` has taken.
    fn legacy_qualifier(&mut self, word: &str, new: Qualifier, span: Span) {
        let new_word = if new == Qualifier::Out { "out" } else { "in" };
        let report = self.not_in_version(span, &format!("`{word}`"));
        // It is certain only as a part of the whole shader's move.
        self.report(suggest_replacement(report, span, new_word).guessed());
    }

    /// Whether a name is a keyword or a reserved word in any shader.
    pub fn is_keyword_elsewhere(&self, name: Name) -> bool {
        self.keyword_row(name).is_some()
    }

    /// The error for a word that an extension or another version would make a keyword.
    fn keyword_elsewhere(&self, row: &keywords::Row, span: Span) -> Option<Report> {
        let (feature, _) = row.keyword?;
        if self.has(feature) {
            return None;
        }
        if let Some(report) = self.needs_extension(feature, row.word, span) {
            return Some(report);
        }
        let comes_with_a_version =
            feature.first_version(self.tree.version, self.tree.stage).is_some();
        comes_with_a_version.then(|| self.version_lacks(feature, span, &format!("`{}`", row.word)))
    }

    #[cold]
    pub(super) fn unknown_variable(&mut self, named: Named) {
        if self.excuses(named.name) {
            return;
        }
        match self.variable_row(named.name) {
            Some(row)
                if row.is_per_vertex
                    && self.has(row.needs)
                    && self.tree.modes.redeclares_vertex_outputs =>
            {
                self.report_unknown(named, self.left_out(named));
            }
            Some(row) => self.report_unknown(named, self.unavailable(named, &[row.needs])),
            None => self.undeclared(named, Sought::Variable),
        }
    }

    #[cold]
    pub(super) fn unknown_function(&mut self, named: Named, arguments: &[Type]) {
        let is_known = self.excuses(named.name)
            || self.functions.unread.contains(&named.name)
            || self.report_early_call(named, arguments, false);
        if !is_known {
            self.undeclared(named, Sought::Function);
        }
    }

    #[cold]
    pub fn unknown_type(&mut self, named: Named) {
        match self.scopes.find(named.name) {
            Some(Symbol::Broken) => {}
            Some(_) => {
                let message = format!("`{}` is not a type", self.text(named.name));
                self.error(Code::WRONG_KIND_OF_NAME, named.span, message);
            }
            None => self.undeclared(named, Sought::Type),
        }
    }

    /// Later uses of the name in this scope pass in silence.
    fn report_unknown(&mut self, named: Named, report: Report) {
        if self.scopes.find(named.name).is_none() {
            self.report(report);
            self.declare_broken(named);
        }
    }

    /// Reports a name that nothing in reach declares, with the likeliest reason.
    fn undeclared(&mut self, named: Named, sought: Sought) {
        let Named { name, span } = named;
        if self.is_explained(named) {
            return;
        }
        let elsewhere = self.keyword_row(name).and_then(|row| self.keyword_elsewhere(&row, span));
        if let Some(report) = elsewhere.or_else(|| self.declared_out_of_reach(named)) {
            return self.report_unknown(named, report);
        }
        let text = self.text(name).to_owned();
        let error = |noun: &str, more: &str| {
            Report::error(Code::UNDECLARED_NAME, span, format!("there is no {noun} `{text}`{more}"))
        };
        if let Some(word) = self.borrowed(named)
            && !(word.is_common_name() && nearest(&text, self.own_names(sought)).is_some())
        {
            let noun = word.noun().unwrap_or(sought.noun());
            return self.report_borrowed(&word, |more| error(noun, more));
        }
        let report = self.mention_native(error(sought.noun(), ""), name);
        let candidates = self.own_names(sought).chain(self.given_names(sought));
        let report = match nearest(&text, candidates) {
            Some(meant) => suggest_spelling(report, span, meant),
            None => self.mention_namesake(report.label("not declared before this point"), named),
        };
        self.report_unknown(named, report);
    }

    fn own_names(&self, sought: Sought) -> impl Iterator<Item = &str> {
        let fitting = self.scopes.visible().filter(move |&(_, symbol)| sought.is_met_by(symbol));
        fitting.map(|(name, _)| self.text(name))
    }

    /// The built-in names and the keywords that this shader has.
    fn given_names(&self, sought: Sought) -> Vec<&'static str> {
        let features = &self.tree.features;
        let mut names = match sought {
            Sought::Variable => {
                let available = variables::TABLE.iter().filter(|row| self.has(row.needs));
                available.map(|row| row.name).collect()
            }
            Sought::Function => {
                let available = functions::TABLE.iter().filter(|row| row.exists_with(features));
                available.map(|row| row.name).collect()
            }
            Sought::Type => Vec::new(),
        };
        for row in &keywords::TABLE {
            if matches!(row.meaning(features), Meaning::Keyword(keyword) if sought.may_be(keyword))
            {
                names.push(row.word);
            }
        }
        names
    }
}
