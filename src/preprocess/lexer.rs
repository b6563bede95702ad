//! Tokens straight from the text, and the fast way through text that is switched off.

use super::scanner::is_blank;
use super::token::{Mark, rest_of_comment, rest_of_line};
use super::{Preprocessor, Token, TokenKind, number};
use crate::diagnostic::{Code, Report};
use crate::lang::Version;
use crate::source::Span;

impl<'a> Preprocessor<'a> {
    /// The next token, line ends included, without its value.
    #[inline(never)]
    pub(super) fn scan(&mut self) -> (TokenKind, Span) {
        self.scan_inline()
    }

    #[inline(always)]
    fn scan_inline(&mut self) -> (TokenKind, Span) {
        let (kind, span) = self.scanner.next();
        if (span.end - span.start) as usize > self.longest_token
            || kind == TokenKind::UnclosedComment
        {
            return self.scanned_badly(kind, span);
        }
        (kind, span)
    }

    #[cold]
    fn scanned_badly(&mut self, kind: TokenKind, span: Span) -> (TokenKind, Span) {
        if kind == TokenKind::UnclosedComment {
            self.unclosed_comment(span.start);
            return (TokenKind::End, Span::new(span.end, span.end));
        }
        self.token_too_long(span);
        (kind, span)
    }

    /// The next token, line ends included.
    #[inline(always)]
    pub(super) fn lex(&mut self) -> Token {
        let (kind, span) = self.scan_inline();
        match kind {
            TokenKind::Identifier => Token::new(
                kind,
                self.out.names.intern_part(self.scanner.text, span.range()).0,
                span,
            ),
            TokenKind::Int | TokenKind::Uint | TokenKind::Float => {
                let (mark, value) = self.number(kind, span);
                Token { kind, mark, value, span }
            }
            _ => Token::new(kind, 0, span),
        }
    }

    #[inline(never)]
    fn number(&self, kind: TokenKind, span: Span) -> (Mark, u32) {
        let text = self.text(span);
        let (value, fits, has_suffix) = if kind == TokenKind::Float {
            let value = match self.out.spec.is_webgl() {
                true => number::float_in_chromium(text),
                false => number::float(text),
            };
            (value.to_bits(), value.is_finite(), text.ends_with(['f', 'F']))
        } else {
            let value = number::integer(text);
            (value.unwrap_or(u32::MAX), value.is_some(), kind == TokenKind::Uint)
        };
        let mark = match (has_suffix && self.out.version == Version::Essl100, fits) {
            (true, _) => Mark::Suffixed,
            (false, false) => Mark::Overflows,
            (false, true) => Mark::None,
        };
        (mark, value)
    }

    /// The next token of a directive, whose line's end counts as [`TokenKind::End`].
    #[inline(never)]
    pub(super) fn lex_in_line(&mut self) -> Token {
        if self.at_line_start {
            let read = &self.scanner.text[..self.scanner.at];
            let read = read.strip_suffix('\n').unwrap_or(read);
            let at = read.strip_suffix('\r').unwrap_or(read).len() as u32;
            return Token::new(TokenKind::End, 0, Span::new(at, at));
        }
        let token = self.lex();
        if !matches!(token.kind, TokenKind::Newline | TokenKind::End) {
            return token;
        }
        self.at_line_start = true;
        Token::new(TokenKind::End, 0, Span::new(token.span.start, token.span.start))
    }

    /// Passes over what is left of a directive, and gives that text without its last comment.
    pub(super) fn rest_of_directive(&mut self) -> Span {
        let start = self.offset();
        let mut end = start;
        while !self.at_line_start {
            match self.scan() {
                (TokenKind::Newline | TokenKind::End, _) => self.at_line_start = true,
                (_, span) => end = span.end,
            }
        }
        Span::new(start, end)
    }

    /// How far the lexer has read.
    pub(super) fn offset(&self) -> u32 {
        self.scanner.at as u32
    }

    pub(super) fn text(&self, span: Span) -> &'a str {
        self.scanner.text.get(span.range()).unwrap_or_default()
    }

    /// Goes to just past the next `#` that begins a line, making no tokens on the way.
    pub(super) fn skip_to_directive(&mut self) -> Option<Span> {
        let text = self.scanner.text.as_bytes();
        let mut at = self.offset() as usize;
        // Whether only blanks and comments lie between the start of the line and `at`.
        let mut blank = self.at_line_start;
        let hash = loop {
            let Some(found) = memchr::memchr2(b'#', b'/', &text[at..]) else { break None };
            let passed = &text[at..at + found];
            if found > self.longest_token {
                self.find_long_token(at, passed);
            }
            if let Some(last) = passed.iter().rfind(|&&byte| !is_blank(byte)) {
                blank = matches!(last, b'\n' | b'\r');
            }
            at += found;
            match &text[at..] {
                [b'#', ..] if blank => break Some(at),
                [b'/', b'/', rest @ ..] => at += 2 + rest_of_line(rest),
                [b'/', b'*', rest @ ..] => match rest_of_comment(rest) {
                    Some(len) => at += 2 + len,
                    None => {
                        self.unclosed_comment(at as u32);
                        return None;
                    }
                },
                _ => (at, blank) = (at + 1, false),
            }
        };
        self.scanner.at = hash.map_or(text.len(), |at| at + 1);
        self.at_line_start = false;
        hash.map(|at| Span::new(at as u32, at as u32 + 1))
    }

    /// The limit holds in skipped text too. A word that is too long must cover one of the
    /// bytes that are looked at here.
    fn find_long_token(&mut self, offset: usize, text: &[u8]) {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        for at in (self.longest_token..text.len()).step_by(self.longest_token) {
            let start = at - text[..at].iter().rev().take_while(in_word).count();
            let end = at + text[at..].iter().take_while(in_word).count();
            if end - start > self.longest_token {
                return self
                    .token_too_long(Span::new((offset + start) as u32, (offset + end) as u32));
            }
        }
    }

    fn token_too_long(&mut self, span: Span) {
        let message = format!("a token may have at most {} characters", self.longest_token);
        self.sink.push(Report::error(Code::TOKEN_TOO_LONG, span, message));
    }

    fn unclosed_comment(&mut self, start: u32) {
        let span = Span::new(start, start + 2);
        let report = Report::error(Code::UNCLOSED_COMMENT, span, "this comment never ends");
        let end = self.source.len() as u32;
        self.abandon(report.help("close it with `*/`").noticed_at(Span::new(end, end)));
    }

    /// Reports what makes the rest of the text meaningless, and reads no further.
    #[cold]
    pub(super) fn abandon(&mut self, report: Report) {
        if !self.out.abandoned {
            self.sink.push(report);
        }
        self.out.abandoned = true;
        self.scanner.at = self.scanner.text.len();
    }
}
