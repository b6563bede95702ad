//! Finds the directives in the text, and hands each to what deals with it.

use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report, nearest};
use crate::source::{LineDirective, LineMap, Span};

#[rustfmt::skip]
pub(crate) const NAMES: [&str; 13] = [
    "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif",
    "error", "pragma", "extension", "version", "line",
];

impl Preprocessor<'_> {
    /// The next token of the directive that is being read, or else of the code.
    #[inline(never)]
    pub(super) fn read_text(&mut self) -> Token {
        if self.in_directive { self.lex_in_line() } else { self.read_code() }
    }

    /// The next token of the text that is outside directives and skipped groups.
    #[inline(always)]
    pub(super) fn read_code(&mut self) -> Token {
        loop {
            let token = self.lex();
            match token.kind {
                TokenKind::Newline => {
                    self.at_line_start = true;
                    self.scanner.skip_white_space();
                }
                TokenKind::Hash if self.at_line_start => self.directives(),
                _ => {
                    self.at_line_start = false;
                    self.seen_code = true;
                    return token;
                }
            }
        }
    }

    /// Deals with the directive whose `#` was just read, and with any group that it switches off.
    #[inline(never)]
    fn directives(&mut self) {
        (self.at_line_start, self.in_directive) = (false, true);
        let mut skipped: Option<Span> = None;
        loop {
            if let Err(report) = self.directive()
                && !self.out.abandoned
            {
                self.sink.push(report);
            }
            self.drop_pending();
            if !self.is_skipping() {
                self.rest_of_directive();
                break;
            }
            let start =
                skipped.map_or(self.offset() - u32::from(self.at_line_start), |it| it.start);
            let Some(hash) = self.skip_to_directive() else { break };
            skipped = Some(Span::new(start, hash.start));
        }
        if let Some(notes) = &mut self.out.notes {
            notes.skipped.extend(skipped);
        }
        self.in_directive = false;
    }

    pub(super) fn directive(&mut self) -> Result<(), Report> {
        let (kind, span) = self.scan();
        if matches!(kind, TokenKind::Newline | TokenKind::End) {
            self.at_line_start = true;
            return Ok(());
        }
        match self.text(span) {
            "if" => self.open_conditional(span, Self::condition),
            "ifdef" => self.open_conditional(span, Self::is_defined),
            "ifndef" => self.open_conditional(span, |it| it.is_defined().map(|defined| !defined)),
            "elif" => self.elif(span),
            "else" => self.otherwise(span),
            "endif" => self.endif(span),
            _ if self.is_skipping() => Ok(()),
            "define" => self.define(),
            "undef" => self.undefine(),
            "pragma" => self.pragma(span),
            "extension" => self.extension(span),
            "line" => self.line(),
            "version" => Err(Report::error(Code::VERSION, span, "`#version` must come first")
                .help("only comments and blanks may stand before it")),
            "error" => {
                let rest = self.rest_of_directive();
                let message = format!("#error {}", self.text(rest).trim());
                Err(Report::error(Code::ERROR_DIRECTIVE, span.to(rest), message.trim_end()))
            }
            other => Err(unknown(other, span)),
        }
    }

    fn line(&mut self) -> Result<(), Report> {
        let (line, source_string) = self.line_numbers()?;
        let here = Span::new(self.offset() - 1, self.offset());
        let source_string = source_string.unwrap_or(self.renumbered(here).0);
        let from_line = self.line_of(here) + 1;
        self.check_line_number(here);
        self.out.file.line_directives.push(LineDirective { from_line, line, source_string });
        Ok(())
    }

    /// Reports a `#line` whose numbers have run out by the time the text reaches `span`.
    pub(super) fn check_line_number(&mut self, span: Span) {
        let Some(&LineDirective { from_line, line, .. }) = self.out.file.line_directives.last()
        else {
            return;
        };
        let lines = self.lines.get_or_init(|| LineMap::new(self.source));
        let passed = lines.line(self.out.file.resolve(span).start).saturating_sub(from_line);
        if line.saturating_add_unsigned(passed) == i32::MAX {
            let message = "after `#line`, the line numbers no longer fit in an `int`";
            self.sink.push(Report::error(Code::NUMBER_TOO_LARGE, span, message));
        }
    }

    /// The line of the text that `span` ends on.
    pub(super) fn line_of(&self, span: Span) -> u32 {
        let lines = self.lines.get_or_init(|| LineMap::new(self.source));
        lines.line(self.out.file.resolve(span).end.saturating_sub(1))
    }

    /// The values of `__FILE__` and `__LINE__` at the end of `span`.
    pub(super) fn renumbered(&self, span: Span) -> (i32, i32) {
        self.out.file.renumber(self.line_of(span))
    }

    pub(super) fn end_of_directive(&mut self) -> Result<(), Report> {
        match self.lex_in_line() {
            token if token.kind == TokenKind::End => Ok(()),
            token => Err(self.expected("the end of the line", token)),
        }
    }

    #[cold]
    pub(super) fn expected(&self, what: &str, found: Token) -> Report {
        let message = match found.kind {
            TokenKind::End => format!("expected {what} before the end of the line"),
            _ => format!("expected {what}, found `{}`", self.out.file.spelling(found.span)),
        };
        Report::error(Code::MALFORMED_DIRECTIVE, found.span, message)
    }
}

fn unknown(name: &str, span: Span) -> Report {
    let report = Report::error(Code::UNKNOWN_DIRECTIVE, span, format!("there is no `#{name}`"));
    match nearest(name, NAMES) {
        Some(near) => report.help(format!("did you mean `#{near}`?")).fix(span, near),
        None if name == "include" => report.help("a browser takes each shader as one text"),
        None => report,
    }
}
